#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "format/captions.hpp"
#include "picture/axis.hpp"
#include "settings/pile_range.hpp"
#include "stones/types.hpp"

namespace stones::app {

/// What `table` draws: the answer against the pile. A long range is kept as bins, so its memory
/// does not grow. Each add takes the piles in rising order.
class RangePicture {
 public:
  explicit RangePicture(PileRange range);

  void add(Pile pile, const Answer& answer) {
    Bin& bin = bin_of(pile);
    if (!answer) {
      bin.has_none = true;
      return;
    }
    bin.own.add(*answer);
    if (records_.empty() || *answer > records_.back().value) add_record(pile, *answer);
  }

  /// A count in decimal digits, which is drawn by its logarithm.
  void add_count(Pile pile, std::string_view digits);

  /// Greedy's answer, beside the fewest moves.
  void add_greedy(Pile pile, const Answer& greedy, const Answer& fewest) {
    add(pile, greedy);
    if (fewest) bins_[current_].fewest.add(*fewest);
    bins_[current_].greedy_loses |= greedy != fewest;
  }

  [[nodiscard]] std::string draw(const Captions& captions, const Rules& rules,
                                 bool is_of_counts) const;

 private:
  struct Extent {
    Count least = ~Count{0};
    Count most = 0;

    void add(Count value) {
      least = std::min(least, value);
      most = std::max(most, value);
    }
    [[nodiscard]] bool is_empty() const { return least > most; }
  };

  struct Bin {
    Pile first;
    Pile last;
    Extent own{};
    Extent fewest{};
    bool has_none = false;
    bool greedy_loses = false;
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
  [[nodiscard]] Axis value_axis(const Rules& rules, bool is_of_counts) const;
  [[nodiscard]] bool has_one_pile_per_bin() const {
    return bins_.size() - 1 == range_.last - range_.first;
  }
  [[nodiscard]] Box column_of(const Bin& bin, const Axis& piles) const;
  void draw_bins(Canvas& canvas, const Axis& piles, const Axis& values) const;
  void draw_records(Canvas& canvas, const Axis& piles, const Axis& values) const;

  PileRange range_;
  std::vector<Bin> bins_;
  std::size_t current_ = 0;
  std::vector<Record> records_;
  std::string largest_count_ = "0";
};

}  // namespace stones::app
