#include "engines/powers/two_three_search.hpp"

#include <algorithm>

namespace stones::detail {

Answer TwoThreeSearch::find(Position position, Count floor, Count ceiling, Meter& meter) {
  const Pile pile = position.pile;
  const TwoThreeQuota wanted = quota(ceiling, position.mover);
  Answer found;
  const std::function accept = [&](Pile by_threes) {
    for (Count moves = floor; moves <= ceiling && !found; ++moves) {
      if (quota(moves, position.mover).takes(pile - by_threes, by_threes)) found = moves;
    }
    return found.has_value();
  };
  const bool is_long = ceiling >= tuning::list_from_moves && pile >= tuning::list_from_pile;
  if (!is_long || steps_without_list_ < tuning::steps_to_build_list) {
    const std::uint64_t before = meter.steps();
    walk_.finds(pile, wanted, 0, meter, accept);
    if (is_long) steps_without_list_ += meter.steps() - before;
    return found;
  }

  if (!list_) list_.emplace();
  if (pile != listed_pile_ || wanted.twos > listed_quota_.twos ||
      wanted.threes > listed_quota_.threes) {
    meter.tick(tuning::steps_to_scan_list);
    const TwoThreeQuota generous = quota(ceiling + tuning::lengths_per_scan - 1, position.mover);
    listed_totals_ = list_->totals(pile, generous);
    listed_quota_ = generous;
    listed_pile_ = pile;
  }
  if (std::none_of(listed_totals_.begin(), listed_totals_.end(), accept)) {
    walk_.finds(pile, wanted, LowDigitList::most_digits + 1, meter, accept);
  }
  return found;
}

TwoThreeQuota TwoThreeSearch::quota(Count moves, std::size_t mover) const {
  const PerTeam<Count> quotas = game_.quotas(moves, mover);
  return {quotas[0], quotas[1]};
}

}  // namespace stones::detail
