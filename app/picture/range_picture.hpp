#pragma once

#include <string>
#include <vector>

#include "format/captions.hpp"
#include "picture/density.hpp"
#include "settings/pile_range.hpp"

namespace stones::app {

/// What `table` draws: the answer against the pile, as dots, or for a long range as shades. That is
/// kept as bins, so its memory does not grow. Each add takes the piles in rising order.
class RangePicture {
 public:
  enum class Subject { answers, counts, residues, greedy };

  RangePicture(PileRange range, Subject subject);

  void add(Pile pile, const Answer& answer) {
    Bin& bin = bin_of(pile);
    bin.has_none |= !answer;
    if (!answer) return;
    plain_.add(current_, bin.value.emplace(*answer));
    if (subject_ == Subject::answers && (records_.empty() || *answer > records_.back().value)) {
      add_record(pile, *answer);
    }
  }

  /// In decimal digits.
  void add_count(Pile pile, std::string_view digits);

  /// Greedy's answer, beside the fewest moves.
  void add_greedy(Pile pile, const Answer& greedy, const Answer& fewest);

  [[nodiscard]] std::string draw(const Captions& captions, const Rules& rules) const;

 private:
  struct Loss {
    Pile pile;
    Count fewest;
    Count greedy;
  };

  struct Bin {
    Pile first;
    Pile last;
    Answer value{};  ///< Of its last pile.
    Count logarithm = 0;
    std::optional<Loss> worst_loss{};
    bool has_none = false;
    bool greedy_is_stuck = false;
  };

  struct Record {
    Pile pile;
    Count value;
    std::size_t bin;
  };

  Bin& bin_of(Pile pile) {
    while (pile > bins_[current_].last) ++current_;
    return bins_[current_];
  }

  void add_record(Pile pile, Count value);
  [[nodiscard]] bool has_one_pile_per_bin() const {
    return bins_.size() - 1 == range_.last - range_.first;
  }
  [[nodiscard]] bool has_log_scale() const;
  [[nodiscard]] Axis value_axis(const Rules& rules) const;
  [[nodiscard]] Box column_of(const Bin& bin, const Axis& piles) const;
  [[nodiscard]] std::vector<Canvas::Key> legend() const;
  [[nodiscard]] std::string in_words(const Rules& rules) const;
  void draw_values(Canvas& canvas, const Axis& piles, const Axis& values) const;
  void draw_records(Canvas& canvas, const Axis& piles, const Axis& values) const;

  PileRange range_;
  Subject subject_;
  std::vector<Bin> bins_;
  std::size_t current_ = 0;
  Density plain_;
  Density logarithms_;  // Of counts.
  std::vector<Record> records_;
  std::optional<Loss> first_loss_;
  std::optional<Pile> first_stuck_;
  Count most_by_greedy_ = 0;
  std::string largest_count_ = "0";
};

}  // namespace stones::app
