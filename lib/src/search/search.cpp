#include "search/search.hpp"

#include <algorithm>

#include "support/arithmetic.hpp"

namespace stones::detail {

Answer Search::fewest(Position position, Count floor, Watch& watch) {
  Count origin = lower_bound(position);
  floor = std::max(floor, origin);

  // In a range, the answer is most often one more than the last, which two questions then prove.
  Answer best;
  if (position.pile - 1 == last_pile_ && last_moves_ > floor) {
    best = find(position, floor, last_moves_, watch).moves;
    if (!best) origin = floor = last_moves_ + 1;
  }

  // Work grows steeply with the ceiling, so it rises gently, but still geometrically: a count in
  // the billions is never counted up to.
  while (!best) {
    if (floor > position.pile) return std::nullopt;
    const Count ceiling = last_within(floor, 1 + (floor - origin) / 24, position.pile);
    const Finding finding = find(position, floor, ceiling, watch);
    best = finding.moves;
    if (best) break;
    if (finding.impossible || ceiling == position.pile) return std::nullopt;
    floor = ceiling + 1;
  }
  while (floor < *best) {
    const Count ceiling = floor + (*best - 1 - floor) / 2;
    if (const Answer shorter = find(position, floor, ceiling, watch).moves) {
      best = shorter;
    } else {
      floor = ceiling + 1;
    }
  }
  last_pile_ = position.pile;
  last_moves_ = *best;
  return best;
}

}  // namespace stones::detail
