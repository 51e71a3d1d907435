#include "counts/count_method.hpp"

#include <algorithm>
#include <tuple>

namespace stones::detail {
namespace {

/// Lowers `longest` to what each player's smallest takes allow within `last`.
Count most_moves_within(const Game& game, Pile last, Count longest) {
  constexpr Count most_takes_looked_at = 1 << 12;
  longest = std::min(longest, last);
  for (std::size_t player = 0; player < game.players(); ++player) {
    Count turns = 0;
    Count looked_at = 0;
    Pile room = last;
    for_each_take(game.moves(player), room, [&](Pile take) {
      const bool goes_on = ++looked_at < most_takes_looked_at;
      const Count copies =
          std::min(goes_on ? supply_of(game.moves(player), take) : unlimited, room / take);
      turns += copies;
      room -= copies * take;
      return room > take && turns < longest;
    });
    longest = std::min(longest, clamp_to_u64(Wide{turns} * game.players() + player));
  }
  return longest;
}

}  // namespace

CountTask::CountTask(const GameContext& game, const Arithmetic& kept_as, CountedPiles some)
    : context(game), arithmetic(kept_as), piles(some) {
  if (!wants_best()) {
    shortest = context.question.lengths[0].least;
    longest = most_moves_within(context.game, last(), context.question.lengths.back().most);
    return;
  }
  std::tie(shortest, longest) = piles.answer_bounds();
}

double count_takes(const Game& game, Pile last) {
  double count = 0;
  for (std::size_t player = 0; player < game.players(); ++player) {
    count += estimate_count(game.moves(player), last);
  }
  return count;
}

CountCells CountTask::pick_from(CountCells table) const {
  if (piles.are_consecutive() && piles[0].pile < piles.size()) {
    table.move_down(0, piles[0].pile, piles.size());
    return table;
  }
  CountCells counts(arithmetic, piles.size());
  for (std::size_t index = 0; index < piles.size(); ++index) {
    counts.add(index, table, piles[index].pile, 1);
  }
  return counts;
}

void CountTask::add_length(CountCells& counts, Count moves, CountCells& row, Pile origin) const {
  // Neighbouring piles that want this length are added in one go.
  const bool are_consecutive = piles.are_consecutive();
  const auto wants_it = [&](std::size_t index) {
    const Match pile = piles[index];
    return pile.pile >= origin && pile.pile - origin < row.size() && counts_for(pile, moves);
  };
  for (std::size_t first = 0, end = 0; first < piles.size(); first = end) {
    ++end;
    if (!wants_it(first)) continue;
    while (are_consecutive && end < piles.size() && wants_it(end)) ++end;
    counts.add(first, row, piles[first].pile - origin, end - first);
  }
  arithmetic.meter.tick(piles.size() / 2);
  counts.make_room();
}

}  // namespace stones::detail
