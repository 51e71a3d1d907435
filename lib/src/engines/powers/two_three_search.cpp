#include "engines/powers/two_three_search.hpp"

#include <algorithm>

namespace stones::detail {
namespace {

// Below these, a whole walk costs less than a pass over the list.
constexpr Count list_from_moves = 15;
constexpr Pile list_from_pile = Pile{1} << 50;

constexpr std::uint64_t steps_to_build_list = 400'000;
constexpr std::uint64_t steps_to_scan_list = 30'000;
constexpr Count lengths_per_scan = 6;

}  // namespace

Answer TwoThreeSearch::find(Position position, Count floor, Count ceiling, Meter& meter) {
  for (Count moves = floor; moves <= ceiling; ++moves) {
    if (finishes_in(position, moves, meter)) return moves;
  }
  return std::nullopt;
}

bool TwoThreeSearch::finishes_in(Position position, Count moves, Meter& meter) {
  const Pile pile = position.pile;
  const TwoThreeQuota wanted = quota(moves, position.mover);
  if (moves < list_from_moves || pile < list_from_pile) return walk_.finds(pile, wanted, 0, meter);
  if (steps_without_list_ < steps_to_build_list) {
    const std::uint64_t before = meter.steps();
    const bool found = walk_.finds(pile, wanted, 0, meter);
    steps_without_list_ += meter.steps() - before;
    return found;
  }

  if (!list_) list_.emplace();
  if (pile != listed_pile_ || wanted.twos > listed_quota_.twos ||
      wanted.threes > listed_quota_.threes) {
    meter.tick(steps_to_scan_list);
    const TwoThreeQuota generous = quota(moves + lengths_per_scan - 1, position.mover);
    listed_totals_ = list_->totals(pile, generous);
    listed_quota_ = generous;
    listed_pile_ = pile;
  }
  return std::any_of(listed_totals_.begin(), listed_totals_.end(),
                     [&](Pile total) { return wanted.takes(pile - total, total); }) ||
         walk_.finds(pile, wanted, LowDigitList::most_digits + 1, meter);
}

TwoThreeQuota TwoThreeSearch::quota(Count moves, std::size_t mover) const {
  const PerTeam<Count> quotas = game_.quotas(moves, mover);
  return {quotas[0], quotas[1]};
}

}  // namespace stones::detail
