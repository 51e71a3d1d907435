#include "engines/search.hpp"

#include <algorithm>
#include <cassert>

namespace stones::detail {

std::optional<Answer> Search::answer(Question& question, Meter& meter) {
  assert(question.pile > 0 && question.floor > 0);
  const Answer bound = lower_bound(question, meter);
  if (!bound) return Answer{};
  Count origin = *bound;
  Count& floor = question.floor = std::max(question.floor, origin);
  const Count most = std::min(question.ceiling, question.pile);

  // In a range, the answer is most often one more than the last, which two questions then prove.
  Answer best;
  if (question.stocks == nullptr && question.pile - 1 == last_pile_ && last_moves_ > floor &&
      last_moves_ < most) {
    best = find(question, last_moves_, meter).moves;
    if (!best) origin = floor = last_moves_ + 1;
  }
  while (!best) {
    if (floor > most) return Answer{};
    const Count ceiling = last_within(floor, 1 + (floor - origin) / tuning::ceiling_patience, most);
    const Finding finding = find(question, ceiling, meter);
    best = finding.moves;
    if (best) break;
    if (finding.impossible || ceiling == most) return Answer{};
    floor = ceiling + 1;
  }
  while (floor < *best) {
    const Count ceiling = floor + (*best - 1 - floor) / 2;
    if (const Answer shorter = find(question, ceiling, meter).moves) {
      best = shorter;
    } else {
      floor = ceiling + 1;
    }
  }
  last_pile_ = question.pile;
  last_moves_ = *best;
  return best;
}

}  // namespace stones::detail
