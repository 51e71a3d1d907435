#include "engines/common/search.hpp"

#include <algorithm>
#include <cassert>

namespace stones::detail {

Outcome Search::answer(const Request& request, Steps allowance, Meter& meter) {
  assert(request.pile > 0 && request.min_moves > 0 && request.aim != Aim::longest);
  Request narrowed = request;
  const Outcome outcome = meter.result_within(allowance, [&] { return close_in(narrowed, meter); })
                              .value_or(Outcome::undecided());
  if (outcome.is_undecided()) return Outcome::undecided(narrowed.min_moves);
  if (outcome.is_found() && request.aim == Aim::shortest) {
    if (request.max_moves == max_u64) note_answer(request, outcome.moves());
    last_pile_ = request.pile;
    last_moves_ = outcome.moves();
  }
  return outcome;
}

Outcome Search::close_in(Request& request, Meter& meter) {
  using Result = Probe::Result;
  const Answer bound = lower_bound(request, meter);
  if (!bound) return Outcome::impossible();
  Count& floor = request.min_moves = std::max(request.min_moves, *bound);
  const Count most = std::min(request.max_moves, request.pile);  // Each move takes at least 1.

  // In a range, the answer is most often one more than the last, which two probes then prove.
  const bool follows = request.stocks == nullptr && request.pile - 1 == last_pile_;
  Count guess = follows ? last_moves_ : first_ceiling(request);
  Count origin = request.aim == Aim::shortest ? *bound : floor;
  Answer best;
  for (Count below = 1; !best || floor < *best;) {
    if (floor > most) return Outcome::impossible();
    const bool is_guess = guess > floor && guess < most;
    Count ceiling = last_within(floor, 1 + (floor - origin) / ceiling_patience, most);
    if (is_guess) ceiling = guess;
    if (best) {
      // Work grows steeply with the ceiling, so the last refutation is always most of it.
      ceiling = std::max(floor + (*best - 1 - floor) / 2, subtract_to_zero(*best, below));
      below += 1 + below / 2;
    }
    guess = 0;

    const auto [result, moves] = probe(request, ceiling, meter);
    if (result == Result::cannot_tell) return Outcome::undecided();
    if (result == Result::shortest_play) return Outcome::found(moves);
    if (result == Result::some_play) {
      assert(floor <= moves && moves <= ceiling);
      best = moves;
    } else if (!best && (result == Result::none_at_all || ceiling == most)) {
      return Outcome::impossible();
    } else {
      floor = ceiling + 1;
      if (is_guess) origin = floor;
    }
  }
  return Outcome::found(*best);
}

}  // namespace stones::detail
