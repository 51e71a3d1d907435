#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stones/types.hpp"
#include "stones/visitor.hpp"

namespace stones {

namespace detail {
class Tallies;
}

/// A take that may be negative, and may have a price and a name.
struct Part {
  Amount take = 0;
  Count supply = ~Count{0};  ///< 2^64-1 is unlimited.
  std::optional<Count> cost{};
  std::string label{};
};

/// One turn of a play.
struct Move {
  std::size_t player = 0;
  Pile take = 0;
  Pile left = 0;  ///< The pile after this move.
};

/// An amount, and how many times one player takes it.
struct TakeRun {
  Pile take = 0;
  Count times = 0;
};

/// A way to make a total. Its size grows with the number of distinct takes, not of moves.
class Play {
 public:
  /// One player's moves with one part.
  struct Run {
    std::size_t player = 0;
    Amount take = 0;
    Count times = 0;
    Count cost = 0;  ///< Of all those times.
    std::string_view label{};
  };

  [[nodiscard]] Amount total() const noexcept { return total_; }
  [[nodiscard]] Count moves() const noexcept { return moves_; }
  [[nodiscard]] std::optional<Count> cost() const noexcept { return cost_; }
  [[nodiscard]] std::size_t players() const noexcept { return tallies_.size(); }

  /// Only a duel has one. Its total is the pile, of which some stones may be left.
  [[nodiscard]] std::optional<std::size_t> winner() const noexcept { return winner_; }

  /// Visits the runs of one player after another. Takes fall. Of equal ones, that with the better
  /// cost or the earlier row comes first.
  void for_each_run(const Visitor<const Run&>& visit) const;

  /// Visits each move in order, as a run of one. Cost: O(moves()), which may be 2^64-1.
  void for_each_turn(const Visitor<const Run&>& visit) const;

  /// These three tell the same in unsigned numbers, and so throw InputError if the play has a
  /// negative take. tally() also does unless the game has that player.
  [[nodiscard]] Pile pile() const;
  [[nodiscard]] std::span<const TakeRun> tally(std::size_t player) const;
  void for_each_move(const Visitor<const Move&>& visit) const;

 private:
  friend class detail::Tallies;

  explicit Play(std::size_t players) : tallies_(players) {}

  [[nodiscard]] Run run_at(std::size_t player, std::size_t index, Count times) const;
  void require_no_negatives() const;

  Amount total_ = 0;
  Count moves_ = 0;
  std::optional<Count> cost_;
  std::vector<std::vector<TakeRun>> tallies_;  // With the sizes of the takes.
  std::optional<std::size_t> winner_;
  std::vector<Pile> turns_;  // A duel's takes in order. In any other play, each player's fall.
  std::vector<Part>
      parts_;  // One for each run, unless all cost the same and have no sign or label.
};

}  // namespace stones
