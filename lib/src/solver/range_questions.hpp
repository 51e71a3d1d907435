#pragma once

#include <atomic>
#include <functional>

#include "hunts/landmarks.hpp"
#include "runtime/overflow.hpp"

namespace stones::detail {

/// What an answerer's piles and answers are multiplied by, for the caller.
struct Scale {
  [[nodiscard]] Answer of(Answer answer) const {
    return answer && cost != 1 ? checked(Wide{*answer} * cost) : answer;
  }

  Pile unit = 1;
  Count cost = 1;
};

/// Solver's questions about the piles first..last. The answerer tells of the multiples of the unit,
/// and all other piles are impossible.
class RangeQuestions {
 public:
  /// It keeps the first pile that has not been dealt with in `next_pile`. Throws InputError if the
  /// range runs backwards.
  RangeQuestions(Answerer& answerer, Scale scale, Pile first, Pile last,
                 std::atomic<Pile>& next_pile, Meter& meter);

  void for_each_block(const std::function<void(const Block&)>& visit);
  void for_each_row(bool counts, const std::function<void(Row&)>& visit);
  void census(const std::function<void(const CensusRow&)>& visit);
  void for_each_match(const Selection& selection,
                      const std::function<void(std::span<const Match>)>& visit);
  void for_each_record_batch(const std::function<void(std::span<const Match>)>& visit);

  /// If `is_open`, the piles go on beyond 2^64-1.
  Sighting find(Landmark what, bool is_open);

 private:
  [[nodiscard]] bool has_multiples() const { return low_ <= high_; }
  [[nodiscard]] std::span<Match> scaled(std::span<Match> matches) const;

  /// Visits from first_ up to `last`, given the answers for the multiples among those piles.
  template <class Cell>
  void spread(std::span<const Cell> multiples, Pile last,
              const std::function<void(const Block&)>& visit);

  Answerer& answerer_;
  Meter& meter_;
  Meter::Booking booking_{meter_, "theorems"};  // The methods book their own steps.
  std::atomic<Pile>& next_pile_;
  Scale scale_;
  Pile unit_ = scale_.unit;
  Pile first_;
  Pile last_;
  Pile low_ = divide_up(first_, unit_);  // The first and the last multiple, in units.
  Pile high_ = last_ / unit_;
  Job::Follower follower_{
      meter_.job(), [this](Pile units) { next_pile_ = std::min(units * unit_, max_u64 - 1) + 1; }};
};

/// Throws InputError if first > last.
void require_in_order(Pile first, Pile last);

}  // namespace stones::detail
