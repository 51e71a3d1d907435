#include "counts/play_count.hpp"

#include "counts/gap_recurrence.hpp"
#include "counts/sparse_recurrence.hpp"
#include "stones/errors.hpp"

namespace stones::detail {
namespace {

Wide count_unchecked(PlayWalk& plays, MemoryBudget& budget, Meter& meter) {
  const GapRecurrence by_gap(plays.game(), plays.pile(), plays.moves());
  const bool gap_fits =
      !plays.is_supplied() && by_gap.bytes() <= static_cast<double>(budget.available()) / 2;
  const double last_listing_step =
      static_cast<double>(meter.steps()) + by_gap.steps() / tuning::recurrence_head_start;
  Count listed = 0;
  for (; plays.next(); ++listed) {
    if (gap_fits && static_cast<double>(meter.steps()) >= last_listing_step) {
      return by_gap.count(budget, meter);
    }
    if (listed != tuning::most_listed_plays || gap_fits) continue;
    if (const auto count =
            count_by_states(plays.game(), plays.pile(), plays.moves(), budget, meter)) {
      return *count;
    }
  }
  return listed;
}

}  // namespace

Count count_plays(PlayWalk& plays, MemoryBudget& budget, Meter& meter) {
  const Wide count = count_unchecked(plays, budget, meter);
  if (count > max_u64) {
    throw LimitError(LimitError::Cause::overflow, "there are more than 2^64-1 best plays");
  }
  return static_cast<Count>(count);
}

}  // namespace stones::detail
