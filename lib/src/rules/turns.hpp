#pragma once

#include <array>
#include <cstddef>
#include <numeric>
#include <string>

#include "arithmetic.hpp"
#include "stones/errors.hpp"
#include "stones/game.hpp"

namespace stones::detail {

template <class Value>
using PerPlayer = std::array<Value, Game::max_players>;

template <class Value>
using PerTeam = PerPlayer<Value>;

/// A pile, and who moves next.
struct Position {
  Pile pile;
  std::size_t mover;
};

/// What one player may still take: nothing above `largest`, and `take` has been made `used` times.
struct Stock {
  Pile largest = max_u64;
  Pile take = 0;
  Count used = 0;
};
using Stocks = PerPlayer<Stock>;

/// Numbers the ways in which each player may have up to their quota of turns, in mixed radix.
struct TurnsCode {
  TurnsCode() = default;
  TurnsCode(const PerPlayer<Count>& quotas, std::size_t players) {
    for (std::size_t player = 0; player < players; ++player) {
      weights[player] = size;
      size = clamp_to_u64(size * (Wide{quotas[player]} + 1));
    }
  }

  template <class Counts>
  [[nodiscard]] std::uint64_t of(const Counts& turns, std::size_t players) const {
    std::uint64_t code = 0;
    for (std::size_t player = 0; player < players; ++player) {
      code += turns[player] * weights[player];
    }
    return code;
  }

  PerPlayer<std::uint64_t> weights{};
  std::uint64_t size = 1;  ///< How many codes there are; 2^64-1 if too many.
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

/// The players, grouped by their takes. k moves are a fixed quota for each player, in any order, so
/// the turns of players with the same takes add up, and engines treat them as one.
struct Teams {
  Teams() = default;

  /// `same(one, other)` says whether two players may share a team.
  template <class Same>
  Teams(std::size_t all_players, const Same& same) : players(all_players) {
    for (std::size_t player = 0; player < players; ++player) {
      std::size_t team = 0;
      while (team < count && !same(first_player[team], player)) ++team;
      if (team == count) first_player[count++] = player;
      of_player[player] = team;
    }
  }

  /// How many of `moves` moves fall to each team when `mover` makes the first.
  [[nodiscard]] PerTeam<Count> quotas(Count moves, std::size_t mover) const {
    const PerPlayer<Count> turns = share_turns(moves, mover, players);
    PerTeam<Count> sums{};
    for (std::size_t player = 0; player < players; ++player) {
      sums[of_player[player]] += turns[player];
    }
    return sums;
  }

  std::size_t players = 0;
  std::size_t count = 0;
  PerPlayer<std::size_t> of_player{};
  PerTeam<std::size_t> first_player{};
};

/// Each player's largest take that is at most `limit`, or 0.
inline PerPlayer<Pile> largest_takes(const Game& game, Pile limit = ~Pile{0}) {
  PerPlayer<Pile> largest{};
  for (std::size_t player = 0; player < game.players(); ++player) {
    largest[player] = game.moves(player).largest_up_to(limit).value_or(0);
  }
  return largest;
}

/// What those takes add up to.
inline Wide largest_round(const Game& game, Pile limit = ~Pile{0}) {
  const PerPlayer<Pile> largest = largest_takes(game, limit);
  return std::accumulate(largest.begin(), largest.end(), Wide{0});
}

inline void require_player(std::size_t player, std::size_t players) {
  if (player >= players) {
    throw InputError("there is no player " + std::to_string(player) + " in a game of " +
                     std::to_string(players));
  }
}

}  // namespace stones::detail
