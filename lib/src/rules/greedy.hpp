#pragma once

#include <algorithm>
#include <utility>

#include "rules/terms.hpp"
#include "rules/turns.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Plays greedily, and calls made(player, take, times). Returns the moves, and what is left.
template <class Made>
std::pair<Count, Pile> play_greedily(const Game& game, Pile pile, Meter& meter, const Made& made) {
  const std::size_t players = game.players();
  PerPlayer<Pile> takes;
  PerPlayer<Count> in_stock;
  Count moves = 0;
  while (pile > 0) {
    const Pile before = pile;
    Count repeats = unlimited;
    for (std::size_t player = 0; player < players && pile > 0; ++player, ++moves) {
      Pile& take = takes[player];
      if (moves < players || take > pile || in_stock[player] == 0) {
        take = game.moves(player)
                   .largest_up_to(moves < players ? pile : std::min(pile, take - 1))
                   .value_or(0);
        if (take == 0) return {moves, pile};
        in_stock[player] = supply_of(game.moves(player), take);
      }
      pile -= take;
      repeats = std::min(repeats, --in_stock[player]);
      made(player, take, 1);
    }
    meter.tick(10 * players);
    // Each take was the largest for a larger pile, so it stays the largest while the round fits.
    const Pile round = before - pile;
    if (pile < round) continue;
    repeats = std::min(repeats, pile / round);
    for (std::size_t player = 0; player < players; ++player) {
      in_stock[player] -= repeats;
      made(player, takes[player], repeats);
    }
    moves += repeats * players;
    pile -= repeats * round;
  }
  return {moves, 0};
}

inline Answer count_greedy_moves(const Game& game, Pile pile, Meter& meter) {
  const auto [moves, left] = play_greedily(game, pile, meter, [](std::size_t, Pile, Count) {});
  return left == 0 ? Answer{moves} : std::nullopt;
}

}  // namespace stones::detail
