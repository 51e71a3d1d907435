#pragma once

#include <string>
#include <vector>

#include "format/captions.hpp"
#include "format/play_writer.hpp"
#include "picture/axis.hpp"

namespace stones::app {

/// What `path` draws: for each play, its pile as a bar that is cut into the takes.
class PlayPicture {
 public:
  static constexpr std::size_t most_bars = 64;

  PlayPicture(const Rules& rules, bool is_tally) : rules_(rules), is_tally_(is_tally) {}

  /// `name` may be empty. Greedy may be stuck with some of the pile `left`. Returns false, and
  /// keeps only the fact, if the picture is full.
  bool add(const std::string& name, const Play& play, Pile left = 0);

  /// The latest play's total stands in for this pile, which gets a mark.
  void mark_target(Amount pile) { bars_.back().target = pile; }

  [[nodiscard]] bool is_empty() const { return bars_.empty(); }
  [[nodiscard]] std::string draw(std::string_view title, const Captions& captions) const;

 private:
  /// One player's takes of one sign, next to each other.
  struct Piece {
    std::size_t player;
    Amount size;
    std::string label;
    bool is_paler = false;  ///< A lone player's amounts alternate.
  };

  struct Bar {
    std::string heading;
    std::string sum;
    std::vector<Piece> pieces;
    Amount peak = 0;  ///< What the positive takes add up to.
    Amount total = 0;
    Pile left = 0;
    std::optional<Amount> target{};
  };

  /// Neighbours of one player that are below `least` in size become one piece.
  static void append(std::vector<Piece>& pieces, Piece piece, Amount least);

  /// None is too thin to see. The wide ones make up for that, so that a lane keeps its length.
  static std::vector<double> widths_of(const std::vector<Piece>& pieces, const Axis& axis);

  /// Returns its height.
  double draw_bar(Canvas& canvas, const Bar& bar, const Axis& axis, double top) const;

  const Rules& rules_;
  bool is_tally_;
  std::vector<Bar> bars_;
  bool has_more_ = false;
};

}  // namespace stones::app
