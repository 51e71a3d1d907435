// GameAnswerer: where greedy fails.
#include "choice/range_chooser.hpp"
#include "engines/coins/canonical.hpp"
#include "games/game_answerer.hpp"
#include "hunts/hunt.hpp"
#include "rules/greedy.hpp"

namespace stones::detail {
namespace {

/// The first of these piles for which greedy has another answer.
std::optional<Pile> first_unlike(const Game& game, std::span<const Match> found,
                                 RangeChooser& greedy, Meter& meter) {
  // To play for one pile costs as much as for so many in a row.
  constexpr Pile piles_per_play = 64;
  std::vector<Answer> close;
  const Pile origin = found[0].pile;
  if (found.size() > piles_per_play && found.back().pile - origin < piles_per_play * found.size()) {
    greedy.answer_range({origin, found.back().pile}, meter, [&](const Report& report) {
      std::get<Block>(report.contents).for_each([&](Pile, Answer moves) {
        close.push_back(moves);
      });
      return true;
    });
  }
  for (const auto& [pile, moves] : found) {
    if (moves != (close.empty() ? count_greedy_moves(game, pile, meter) : close[pile - origin])) {
      return pile;
    }
  }
  return std::nullopt;
}

}  // namespace

Sighting GameAnswerer::find_greedy_failure(Scope scope, Meter& meter) {
  const MoveSet& set = context_.game.moves(0);
  const std::optional<Wide> failure = first_greedy_failure(context_, meter);
  // Takes above 2^64-1 were left out, so a failure there proves nothing.
  if (failure == 0 || (failure > scope.last && is_endless(set))) return {};
  if (failure >= scope.first) return scope.sighting_of(*failure);

  // Finite sets repeat, for greedy and for the best, from the square of a round on.
  const Wide round = detail::largest_round(context_.game);
  bool is_settled_by_scan = !scope.is_open;
  if (!context_.supplies.may_bind(max_u64) && round >> 63 == 0) {
    // With one set, a failure less greedy's first take, or less another, is a failure too.
    const Wide bound = context_.is_one_set() && scope.first <= 1
                           ? 2 * round
                           : std::max<Wide>(scope.first, round * round) + round;
    is_settled_by_scan |= bound <= scope.last;
    scope.last = std::min(scope.last, clamp_to_u64(bound));
  }
  // Below the first take there is no play, and greedy is right about a take.
  Wide start = std::max(scope.first, smallest_from(set, 1).value_or(1));
  for (const Span* span = nullptr; start <= std::min(scope.last, Terms::max_take(set)) &&
                                   (span = span_at(set, static_cast<Pile>(start))) != nullptr;) {
    start = Wide{std::min(span->high, Terms::max_take(set))} + 1;
  }
  Sighting sighting;
  Chooser greedy(context_.game, {Question::Plays::greedy}, limits, budget);
  RangeChooser greedy_ranges(greedy);
  const auto look = [&](std::span<const Match> found) {
    return !(sighting.pile = first_unlike(context_.game, found, greedy_ranges, meter));
  };
  const bool has_seen_all =
      start > scope.last
          ? largest_total(context_, max_u64, meter).bound() > scope.last
          : Hunt(*this, meter, possible_piles).run(static_cast<Pile>(start), scope.last, look);
  if (has_seen_all && !is_settled_by_scan) reject_unknown("greedy is best");
  return sighting;
}

}  // namespace stones::detail
