#pragma once

#include <atomic>
#include <functional>

#include "counts/counter.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// Solver's questions about the piles first..last. The chooser's game counts them in units, and
/// answers for the multiples of the unit. All other piles are impossible.
class RangeQuestions {
 public:
  /// It keeps the first pile that has not been dealt with in `next_pile`.
  RangeQuestions(Chooser& chooser, KeptCounts& counts, Pile unit, Pile first, Pile last,
                 std::atomic<Pile>& next_pile, Meter& meter);

  void for_each_block(const std::function<void(const Block&)>& visit);
  void census(const std::function<void(const CensusRow&)>& visit);
  void for_each_match(const Selection& selection,
                      const std::function<void(std::span<const Match>)>& visit);
  void for_each_record_batch(const std::function<void(std::span<const Match>)>& visit);

  void for_each_count(const Solver::VisitCount& visit);

  /// If `is_open`, the piles go on beyond 2^64-1.
  Sighting find(Landmark what, bool is_open);

 private:
  [[nodiscard]] bool has_multiples() const { return low_ <= high_; }
  [[nodiscard]] bool is_impossible(Pile pile) const;

  /// Visits from next_ up to `last`, given the answers for the multiples among those piles.
  template <class Cell>
  void spread(std::span<const Cell> multiples, Pile last,
              const std::function<void(const Block&)>& visit);

  Chooser& chooser_;
  KeptCounts& counts_;
  Meter& meter_;
  Meter::Booking booking_{meter_, "theorems"};  // The engines book their own steps.
  std::atomic<Pile>& next_pile_;
  Pile unit_;
  Pile first_;
  Pile last_;
  Pile low_;  // The first and the last multiple, in units.
  Pile high_;
};

}  // namespace stones::detail
