#include "hunts/landmarks.hpp"

#include <algorithm>
#include <string>

#include "choice/pile_answer.hpp"
#include "engines/coins/canonical.hpp"
#include "engines/halves/halves.hpp"
#include "hunts/hunt.hpp"
#include "hunts/theorems.hpp"
#include "rules/greedy.hpp"

namespace stones::detail {
namespace {

constexpr Wanted possible_piles{};
constexpr Wanted impossible_piles{1, 0, true};

class LandmarkFinder {
 public:
  LandmarkFinder(Chooser& chooser, Pile first, std::optional<Pile> last, Pile largest, Meter& meter)
      : chooser_(chooser),
        context_(chooser.context()),
        meter_(meter),
        first_(first),
        last_(last.value_or(largest)),
        is_open_(!last) {}

  Sighting first_possible() {
    const Wide bound = largest_total(context_, max_u64, meter_).bound();
    if (first_ > bound) return {};
    if (first_ > last_) reject_size();
    const std::optional<Pile> pile = nearest_possible(false);
    if (!pile && is_open_ && bound > last_) reject_size();
    return {pile};
  }

  Sighting last_possible() {
    const Horizon horizon = largest_total(context_, max_u64, meter_);
    if (is_open_ && horizon.is_endless) return {.is_endless = true};
    if (horizon.bound() == 0 && context_.next_length(0) != 0) return {};
    if (is_open_ || horizon.bound() <= last_) return within_range(horizon.pile);
    return {nearest_possible(true)};
  }

  Sighting first_impossible() {
    const std::optional<Horizon> last_one = frobenius_number(context_, first_turn, meter_);
    if (last_one && last_one->bound() < std::max<Pile>(first_, 1)) return {};
    if (const std::optional<Horizon> run = last_before_a_gap(context_, last_, meter_);
        run && first_ <= run->bound()) {
      if (run->is_endless) return {};
      // An endless set may have takes above 2^64-1 that carry the run on.
      if (is_open_ && run->pile >= last_ && is_endless(context_.game.moves(0))) {
        reject_unknown("every pile is possible");
      }
      return within_range(run->pile + 1);
    }
    Sighting sighting;
    const bool has_seen_all =
        Hunt(chooser_, meter_, impossible_piles).run(first_, last_, [&](auto found) {
          sighting.pile = found[0].pile;
          return false;
        });
    if (is_open_ && has_seen_all) reject_unknown("every pile is possible");
    return sighting;
  }

  Sighting last_impossible() {
    const Wide worth = Wide{last_ - first_} * theorem_steps_per_pile + first_turn;
    const std::optional<Horizon> horizon =
        frobenius_number(context_, is_open_ ? max_u64 : clamp_to_u64(worth), meter_);
    if (horizon && is_open_ && horizon->is_endless) return {.is_endless = true};
    if (horizon && !horizon->is_endless && (is_open_ || horizon->pile <= last_)) {
      return horizon->pile == 0 ? Sighting{} : within_range(horizon->pile);
    }

    // The answer is near the top, or else the impossible piles may end early. It tries both.
    std::optional<Pile> latest;
    if (!is_open_ && scan_down(impossible_piles, closing_run(context_), latest)) return {latest};
    try {
      Hunt(chooser_, meter_, impossible_piles)
          .run(first_, last_, [&](std::span<const Match> found) {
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

  Sighting greedy_fails() {
    const MoveSet& set = context_.game.moves(0);
    const std::optional<Wide> failure = first_greedy_failure(context_, meter_);
    // Takes above 2^64-1 were left out, so a failure there proves nothing.
    if (failure == 0 || (failure > last_ && is_endless(set))) return {};
    if (failure >= first_) return within_range(*failure);

    // Finite sets repeat, for greedy and for the best, from the square of a round on.
    const Wide round = largest_round(context_.game);
    bool is_settled_by_scan = !is_open_;
    if (!context_.supplies.may_bind(max_u64) && round >> 63 == 0) {
      // With one set, a failure less greedy's first take, or less another, is a failure too.
      const Wide bound = context_.is_one_set() && first_ <= 1
                             ? 2 * round
                             : std::max<Wide>(first_, round * round) + round;
      is_settled_by_scan |= bound <= last_;
      last_ = std::min(last_, clamp_to_u64(bound));
    }
    // Below the first take there is no play, and greedy is right about a take.
    Wide start = std::max(first_, smallest_from(set, 1).value_or(1));
    for (const Span* span = nullptr; start <= std::min(last_, Terms::max_take(set)) &&
                                     (span = span_at(set, static_cast<Pile>(start))) != nullptr;) {
      start = Wide{std::min(span->high, Terms::max_take(set))} + 1;
    }
    Sighting sighting;
    Chooser greedy(context_.game, {Question::Plays::greedy}, context_.limits, context_.budget);
    RangeChooser greedy_ranges(greedy);
    const auto look = [&](std::span<const Match> found) {
      return !(sighting.pile = first_unlike(found, greedy_ranges));
    };
    const bool has_seen_all =
        start > last_
            ? largest_total(context_, max_u64, meter_).bound() > last_
            : Hunt(chooser_, meter_, possible_piles).run(static_cast<Pile>(start), last_, look);
    if (has_seen_all && !is_settled_by_scan) reject_unknown("greedy is best");
    return sighting;
  }

 private:
  [[noreturn]] static void reject_unknown(const std::string& what_holds) {
    throw LimitError(LimitError::Cause::overflow,
                     what_holds + " up to 2^64-1, and nothing is known above");
  }

  /// The first of these piles for which greedy has another answer.
  std::optional<Pile> first_unlike(std::span<const Match> found, RangeChooser& greedy) {
    // To play for one pile costs as much as for so many in a row.
    constexpr Pile piles_per_play = 64;
    std::vector<Answer> close;
    const Pile origin = found[0].pile;
    if (found.size() > piles_per_play &&
        found.back().pile - origin < piles_per_play * found.size()) {
      greedy.answer_range({origin, found.back().pile}, meter_, [&](const Report& report) {
        std::get<Block>(report.contents).for_each([&](Pile, Answer moves) {
          close.push_back(moves);
        });
        return true;
      });
    }
    for (const auto& [pile, moves] : found) {
      if (moves != (close.empty() ? count_greedy_moves(context_.game, pile, meter_)
                                  : close[pile - origin])) {
        return pile;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Sighting within_range(Wide pile) const {
    if (is_open_ && pile > last_) reject_size();
    return pile < first_ || pile > last_ ? Sighting{} : Sighting{static_cast<Pile>(pile)};
  }

  /// Looks for the last wanted pile in ever longer stretches from the top, and lowers last_ past
  /// them. Returns whether that settled it. It stops at a stretch of `enough` piles, if not 0.
  bool scan_down(Wanted wanted, Wide enough, std::optional<Pile>& latest) {
    for (Pile length = 1;; length = clamp_to_u64(Wide{length} * 4)) {
      const Pile low = last_ - std::min(length - 1, last_ - first_);
      RangeChooser(chooser_).answer_range({low, last_}, meter_, [&](const Report& report) {
        std::get<Block>(report.contents).for_each([&](Pile pile, Answer moves) {
          if (wanted.holds(moves)) latest = pile;
        });
        return true;
      });
      if (latest || low == first_) return true;
      last_ = low - 1;
      if (enough > 0 && length >= enough) return false;
    }
  }

  /// The possible pile that is nearest to one end of the range.
  std::optional<Pile> nearest_possible(bool from_last) {
    if (has_ones(context_)) return from_last ? last_ : first_;
    std::optional<Pile> nearest;
    if (context_.aim == Aim::greedy) {
      const auto keep_first = [&](std::span<const Match> found) {
        return !(nearest = found[0].pile);
      };
      from_last ? scan_down(possible_piles, 0, nearest)
                : Hunt(chooser_, meter_, possible_piles).run(first_, last_, keep_first);
      return nearest;
    }

    // Few takes are met in the middle, unless bisection is much quicker.
    const std::vector<Item> items =
        context_.aim == Aim::least_length ? std::vector<Item>() : few_items(context_.game, last_);
    const Goal goal{.low = first_, .high = last_, .prefers_high = from_last, .is_open = true};
    Halves halves(context_.budget);
    const std::optional<Steps> price = items.empty() ? std::nullopt : halves.price(items, goal);
    if (const auto found =
            meter_.result_within(price ? *price / 4 : max_u64, [&] { return bisect(from_last); })) {
      return *found;
    }
    const Meter::Booking booking(meter_, "halves");
    const std::optional<Best> best = halves.lightest(items, goal, meter_);
    if (!best || best->total < first_ || best->total > last_) return std::nullopt;
    return static_cast<Pile>(best->total);
  }

  std::optional<Pile> bisect(bool from_last) {
    // The engines can tell whether an interval holds a possible pile. None nearer than this does.
    Pile cleared = 0;
    const auto has_none_nearer = [&](Pile distance) {
      if (distance <= cleared) return true;
      if (holds_possible(from_last ? last_ - (distance - 1) : first_ + cleared,
                         from_last ? last_ - cleared : first_ + (distance - 1))) {
        return false;
      }
      if (!from_last) meter_.job().mark_done_up_to(first_ + (distance - 1));
      cleared = distance;
      return true;
    };
    const Pile distance = last_where_near(0, 0, last_ - first_, has_none_nearer);
    const Pile pile = from_last ? last_ - distance : first_ + distance;
    return distance < last_ - first_ || holds_possible(pile, pile) ? std::optional(pile)
                                                                   : std::nullopt;
  }

  bool holds_possible(Pile low, Pile high) {
    if (low == 0 && context_.next_length(0) == 0) return true;
    Request request = context_.request_for(high);
    request.slack = subtract_to_zero(high, std::max<Pile>(low, 1));
    if (request.aim == Aim::longest) request.aim = Aim::shortest;  // Any play will do.
    return answer_request(chooser_, request, meter_).has_value();
  }

  Chooser& chooser_;
  GameContext& context_;
  Meter& meter_;
  Pile first_;
  Pile last_;
  bool is_open_;
};

}  // namespace

void reject_size() {
  throw LimitError(LimitError::Cause::overflow,
                   LimitError::Message{"the answer is above {}", {max_u64}});
}

Sighting find_landmark(Chooser& chooser, Landmark what, Pile first, std::optional<Pile> last,
                       Pile largest, Meter& meter) {
  LandmarkFinder finder(chooser, first, last, largest, meter);
  if (what == Landmark::first_possible) return finder.first_possible();
  if (what == Landmark::last_possible) return finder.last_possible();
  if (what == Landmark::first_impossible) return finder.first_impossible();
  return what == Landmark::last_impossible ? finder.last_impossible() : finder.greedy_fails();
}

}  // namespace stones::detail
