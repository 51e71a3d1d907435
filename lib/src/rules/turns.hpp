#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "stones/errors.hpp"
#include "stones/game.hpp"

namespace stones::detail {

template <class Value>
using PerPlayer = std::array<Value, Game::max_players>;

/// A pile, and who moves next.
struct Position {
  Pile pile;
  std::size_t mover;
};

/// How many of `moves` moves fall to each player when `mover` makes the first.
inline PerPlayer<Count> share_turns(Count moves, std::size_t mover, std::size_t players) {
  PerPlayer<Count> turns{};
  const Count rounds = moves / players;
  const Count extra = moves % players;
  for (std::size_t place = 0; place < players; ++place) {
    turns[mover] = rounds + (place < extra ? 1 : 0);
    if (++mover == players) mover = 0;
  }
  return turns;
}

/// Each player's largest take that is at most `limit`, or 0.
inline PerPlayer<Pile> largest_takes(const Game& game, Pile limit = ~Pile{0}) {
  PerPlayer<Pile> largest{};
  for (std::size_t player = 0; player < game.players(); ++player) {
    largest[player] = game.moves(player).largest_up_to(limit).value_or(0);
  }
  return largest;
}

inline void require_player(std::size_t player, std::size_t players) {
  if (player >= players) {
    throw InputError("there is no player " + std::to_string(player) + " in a game of " +
                     std::to_string(players));
  }
}

}  // namespace stones::detail
