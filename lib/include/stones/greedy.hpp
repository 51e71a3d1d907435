#pragma once

#include "stones/game.hpp"
#include "stones/limits.hpp"
#include "stones/play.hpp"

namespace stones {

/// What happens if everyone always takes the most that they can.
struct GreedyPlay {
  Play play;  ///< The moves, as far as they go.
  Pile left;  ///< Above 0 if a player got stuck.
};

/// Throws LimitError. Cost: by the distinct takes, since a round that repeats is skipped.
[[nodiscard]] GreedyPlay greedy_play(const Game& game, Pile pile, const Limits& limits = {});

}  // namespace stones
