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
  const bool follows = question.stocks == nullptr && question.pile - 1 == last_pile_;
  const Count guess = follows ? last_moves_ : first_ceiling(question);
  Answer best;
  const auto try_ceiling = [&](Count ceiling) {
    const Finding finding = find(question, ceiling, meter);
    best = finding.moves ? finding.moves : best;
    if (finding.is_shortest) floor = finding.moves.value_or(floor);
    if (!finding.moves) floor = clamp_to_u64(Wide{ceiling} + 1);
    return finding;
  };
  if (guess > floor && guess < most && !try_ceiling(guess).moves) origin = floor;
  while (!best) {
    if (floor > most) return Answer{};
    const Count ceiling = last_within(floor, 1 + (floor - origin) / tuning::ceiling_patience, most);
    const Finding finding = try_ceiling(ceiling);
    if (!best && (finding.impossible || ceiling == most)) return Answer{};
  }
  // Work grows steeply with the ceiling, so the last refutation is most of it, wherever it starts.
  for (Count below = 1; floor < *best; below += 1 + below / 2) {
    try_ceiling(std::max(floor + (*best - 1 - floor) / 2, subtract_to_zero(*best, below)));
  }
  if (question.ceiling == max_u64) note_answer(question, *best);
  last_pile_ = question.pile;
  last_moves_ = *best;
  return best;
}

}  // namespace stones::detail
