#include "hunts/landmarks.hpp"

#include <algorithm>

#include "hunts/hunt.hpp"

namespace stones::detail {
namespace {

Sighting first_possible(Answerer& answerer, Scope scope, Meter& meter) {
  const Wide bound = answerer.last_possible(max_u64, meter).bound();
  if (scope.first > bound) return {};
  if (scope.first > scope.last) reject_size();
  const std::optional<Pile> pile = answerer.nearest_possible(scope.first, scope.last, false, meter);
  if (!pile && scope.is_open && bound > scope.last) reject_size();
  return {pile};
}

Sighting last_possible(Answerer& answerer, Scope scope, Meter& meter) {
  const LastPile largest = answerer.last_possible(max_u64, meter);
  if (scope.is_open && largest.is_endless) return {.is_endless = true};
  if (largest.bound() == 0 && !answerer.answer(0, Side::exactly, meter)) return {};
  if (scope.is_open || largest.bound() <= scope.last) return scope.sighting_of(largest.pile);
  return {answerer.nearest_possible(scope.first, scope.last, true, meter)};
}

Sighting first_impossible(Answerer& answerer, Scope scope, Meter& meter) {
  const auto is_first = [&] { return !answerer.answer(scope.first, Side::exactly, meter); };
  if (scope.first <= scope.last && meter.result_within(first_turn, is_first) == true) {
    return {scope.first};
  }
  const std::optional<LastPile> last_one = answerer.last_impossible(first_turn, meter);
  if (last_one && last_one->bound() < std::max<Pile>(scope.first, 1)) return {};
  if (const std::optional<LastPile> run = answerer.last_before_a_gap(scope.last, meter);
      run && scope.first <= run->bound()) {
    if (run->is_endless) return {};
    // An endless set may have takes above 2^64-1 that carry the run on.
    if (scope.is_open && run->pile >= scope.last &&
        answerer.last_possible(max_u64, meter).is_endless) {
      reject_unknown("every pile is possible");
    }
    return scope.sighting_of(run->pile + 1);
  }
  Sighting sighting;
  const bool has_seen_all =
      Hunt(answerer, meter, impossible_piles).run(scope.first, scope.last, [&](auto found) {
        return !(sighting.pile = found[0].pile);
      });
  if (scope.is_open && has_seen_all) reject_unknown("every pile is possible");
  return sighting;
}

Sighting last_impossible(Answerer& answerer, Scope scope, Meter& meter) {
  const Wide worth = Wide{scope.last - scope.first} * theorem_steps_per_pile + first_turn;
  const std::optional<LastPile> largest =
      answerer.last_impossible(scope.is_open ? max_u64 : clamp_to_u64(worth), meter);
  if (largest && scope.is_open && largest->is_endless) return {.is_endless = true};
  if (largest && !largest->is_endless && (scope.is_open || largest->pile <= scope.last)) {
    return largest->pile == 0 ? Sighting{} : scope.sighting_of(largest->pile);
  }

  // The answer is near the top, or else a run there shows that the impossible piles may end early.
  if (!scope.is_open) {
    const Pile run = clamp_to_u64(answerer.closing_run().first);
    const Pile low = run == 0 ? scope.first : scope.last - std::min(run, scope.last - scope.first);
    const std::optional<Pile> near =
        last_wanted(answerer, impossible_piles, low, scope.last, meter);
    if (near || low == scope.first) return {near};
    scope.last = low - 1;
  }
  std::optional<Pile> latest;
  try {
    Hunt(answerer, meter, impossible_piles).run(scope.first, scope.last, [&](auto found) {
      latest = found.back().pile;
      return true;
    });
  } catch (const LimitError& error) {
    if (!latest) throw;
    LimitError::Message message = error.message();
    message.pattern += ", with {} the last impossible pile so far";
    message.piles.push_back(*latest);
    throw LimitError(error.cause(), message, error.reach());
  }
  return {latest};
}

}  // namespace

Sighting Scope::sighting_of(Wide pile) const {
  if (is_open && pile > last) reject_size();
  return pile < first || pile > last ? Sighting{} : Sighting{static_cast<Pile>(pile)};
}

Sighting find_landmark(Answerer& answerer, Landmark what, Scope scope, Meter& meter) {
  if (what == Landmark::first_possible) return first_possible(answerer, scope, meter);
  if (what == Landmark::last_possible) return last_possible(answerer, scope, meter);
  return what == Landmark::first_impossible ? first_impossible(answerer, scope, meter)
                                            : last_impossible(answerer, scope, meter);
}

std::optional<Pile> first_wanted(Answerer& answerer, Wanted wanted, Pile first, Pile last,
                                 Meter& meter) {
  std::optional<Pile> pile;
  Hunt(answerer, meter, wanted).run(first, last, [&](auto found) {
    return !(pile = found[0].pile);
  });
  return pile;
}

std::optional<Pile> last_wanted(Answerer& answerer, Wanted wanted, Pile first, Pile last,
                                Meter& meter) {
  std::optional<Pile> latest;
  for (Pile length = 1;; length = clamp_to_u64(Wide{length} * 4)) {
    const Pile low = last - std::min(length - 1, last - first);
    answer_range(answerer.start_range(), {low, last}, meter, [&](const Report& report) {
      std::get<Block>(report.contents).for_each([&](Pile pile, Answer moves) {
        if (wanted.holds(moves)) latest = pile;
      });
      return true;
    });
    if (latest || low == first) return latest;
    last = low - 1;
  }
}

void reject_size() {
  throw LimitError(LimitError::Cause::overflow,
                   LimitError::Message{"the answer is above {}", {max_u64}});
}

void reject_unknown(const std::string& what_holds) {
  throw LimitError(LimitError::Cause::overflow,
                   what_holds + " up to 2^64-1, and nothing is known above");
}

}  // namespace stones::detail
