#include "hunts/landmarks.hpp"

#include <algorithm>
#include <string>

#include "engines/canonical.hpp"
#include "hunts/hunt.hpp"
#include "hunts/theorems.hpp"
#include "plays/greedy.hpp"
#include "solver/many_piles.hpp"

namespace stones::detail {
namespace {

[[noreturn]] void reject_size() {
  throw LimitError(LimitError::Cause::overflow, "the answer is above 2^64-1");
}

class LandmarkFinder {
 public:
  LandmarkFinder(Chooser& chooser, Pile first, std::optional<Pile> last, Meter& meter)
      : chooser_(chooser),
        shop_(chooser.shop()),
        game_(shop_.game),
        meter_(meter),
        first_(first),
        last_(last.value_or(max_u64)),
        is_open_(!last) {}

  Sighting first_possible() {
    const Horizon horizon = largest_total(game_, max_u64, meter_);
    if (first_ > horizon.pile && !horizon.is_endless) return {};
    const std::optional<Pile> distance = nearest_possible(false);
    if (distance) return {first_ + *distance};
    if (is_open_ && (horizon.is_endless || horizon.pile > max_u64)) reject_size();
    return {};
  }

  Sighting last_possible() {
    const Horizon horizon = largest_total(game_, max_u64, meter_);
    if (is_open_ && horizon.is_endless) return {.is_endless = true};
    if (is_open_ && horizon.pile > max_u64) reject_size();
    if (!horizon.is_endless && horizon.pile <= last_) return within_range(horizon.pile);
    const std::optional<Pile> distance = nearest_possible(true);
    return {distance ? std::optional(last_ - *distance) : std::nullopt};
  }

  Sighting last_impossible() {
    const Wide worth = Wide{last_ - first_} * tuning::theorem_steps_per_pile + tuning::first_turn;
    const std::optional<Horizon> horizon =
        frobenius_number(shop_, is_open_ ? max_u64 : clamp_to_u64(worth), meter_);
    if (horizon && is_open_ && horizon->is_endless) return {.is_endless = true};
    if (horizon && !horizon->is_endless && (is_open_ || horizon->pile <= last_)) {
      return horizon->pile == 0 ? Sighting{} : within_range(horizon->pile);
    }

    // The answer is near the top, or else the impossible piles may end early. It tries both.
    std::optional<Pile> latest;
    const Wide round = smallest_round(game_);
    const Hunt::Wanted impossible{1, 0, true};
    Hunt upward(chooser_, meter_, impossible,
                [&](std::span<const Match> found) { return latest = found.back().pile, true; });
    for (Pile length = 1; !is_open_; length = clamp_to_u64(Wide{length} * 4)) {
      const Pile low = last_ - std::min(length - 1, last_ - first_);
      answer_range(chooser_, low, last_, meter_, [&](const Block& block) {
        block.for_each([&](Pile pile, Answer moves) { latest = moves ? latest : pile; });
      });
      if (latest || low == first_) return {latest};
      last_ = low - 1;
      if (round > 0 && length >= round) break;
    }
    try {
      upward.run(first_, last_);
    } catch (const LimitError& error) {
      if (!latest) throw;
      throw LimitError(error.cause(), error.what() + (", with " + std::to_string(*latest)) +
                                          " the last impossible pile so far");
    }
    return {latest};
  }

  Sighting greedy_fails() {
    const std::optional<Wide> failure = first_greedy_failure(shop_, meter_);
    // Takes above 2^64-1 were left out, so a failure there proves nothing.
    if (failure == 0 || (failure > max_u64 && is_endless(game_.moves(0)))) return {};
    if (failure >= first_) return within_range(*failure);

    // Finite sets repeat, for greedy and for the best, from the square of a round on.
    const Wide round = largest_round(game_);
    if (!shop_.supplies.may_bind(max_u64) && round >> 63 == 0) {
      // With one set, a failure less greedy's first take, or less another, is a failure too.
      const Wide bound = shop_.is_one_set() && first_ <= 1
                             ? 2 * round
                             : std::max<Wide>(first_, round * round) + round;
      last_ = std::min(last_, clamp_to_u64(bound));
    }
    Sighting sighting;
    const Hunt::Wanted possible;
    Hunt(chooser_, meter_, possible, [&](std::span<const Match> found) {
      const auto failing = std::find_if(found.begin(), found.end(), [&](const Match& match) {
        return count_greedy_moves(game_, match.pile, meter_) != match.moves;
      });
      if (failing != found.end()) sighting.pile = failing->pile;
      return !sighting.pile;
    }).run(first_, last_);
    // Only a scan of every pile, or a theorem, ends above; beyond 2^64-1 neither has looked.
    if (!sighting.pile && is_open_ && last_ == max_u64 &&
        largest_total(game_, max_u64, meter_).pile > max_u64) {
      throw LimitError(LimitError::Cause::overflow,
                       "greedy is best up to 2^64-1, and nothing is known above");
    }
    return sighting;
  }

 private:
  [[nodiscard]] Sighting within_range(Wide pile) const {
    if (is_open_ && pile > max_u64) reject_size();
    return pile < first_ || pile > last_ ? Sighting{} : Sighting{static_cast<Pile>(pile)};
  }

  /// How far from one end of the range the nearest possible pile lies. The engines can tell
  /// whether an interval holds any, so it gallops and then bisects.
  std::optional<Pile> nearest_possible(bool from_last) {
    if (has_ones(game_)) return 0;
    const auto any_between = [&](Pile near, Pile far) {
      Question question = shop_.ask(from_last ? last_ - near : first_ + far);
      question.slack = far - near;
      return question.slack == question.pile || chooser_.fewest(question, meter_).has_value();
    };
    Pile near = 0;
    Pile far = 0;
    while (!any_between(near, far)) {
      if (!from_last) meter_.job().reach(first_ + far);
      if (far == last_ - first_) return std::nullopt;
      near = far + 1;
      far = last_within(near, clamp_to_u64(Wide{near} * 3), last_ - first_);
    }
    while (near < far) {
      const Pile middle = near + (far - near) / 2;
      if (any_between(near, middle)) {
        far = middle;
      } else {
        near = middle + 1;
      }
    }
    return near;
  }

  Chooser& chooser_;
  Workshop& shop_;
  const Game& game_;
  Meter& meter_;
  Pile first_;
  Pile last_;
  bool is_open_;
};

/// Where greedy is best, the next record is the last plus the smallest take that greedy would
/// then make first.
void find_greedy_records(const MoveSet& set, Pile last, Meter& meter,
                         const std::function<void(Pile, Count)>& visit) {
  Pile take = 1;
  Pile record = 0;
  for (Count moves = 1;; ++moves) {
    for (std::optional<Pile> next;
         take != max_u64 && (next = smallest_from(set, take + 1)) && *next - take <= record;) {
      const Span* const span = span_at(set, *next);
      take = span != nullptr ? std::min(span->high, Terms::max_take(set)) : *next;
    }
    if (take > last - record) return;
    visit(record += take, moves);
    meter.job().reach(record);
    meter.tick(50);
  }
}

}  // namespace

Sighting find_landmark(Chooser& chooser, Landmark what, Pile first, std::optional<Pile> last,
                       Meter& meter) {
  LandmarkFinder finder(chooser, first, last, meter);
  if (what == Landmark::first_possible) return finder.first_possible();
  if (what == Landmark::last_possible) return finder.last_possible();
  return what == Landmark::last_impossible ? finder.last_impossible() : finder.greedy_fails();
}

void find_records(Chooser& chooser, Pile first, Pile last, Meter& meter,
                  const std::function<void(Pile, Count)>& visit) {
  if (first <= 1) {
    const std::optional<Wide> failure = first_greedy_failure(chooser.shop(), meter);
    if (failure == 0 || failure > last) {
      if (first == 0) visit(0, 0);
      return find_greedy_records(chooser.shop().game.moves(0), last, meter, visit);
    }
  }
  Hunt::Wanted wanted;
  Hunt(chooser, meter, wanted, [&](std::span<const Match> found) {
    for (const auto& [pile, moves] : found) {
      if (!wanted.holds(moves)) continue;
      visit(pile, *moves);
      wanted.least = clamp_to_u64(Wide{*moves} + 1);
    }
    return true;
  }).run(first, last);
}

}  // namespace stones::detail
