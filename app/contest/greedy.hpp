#pragma once

#include "stones/game.hpp"

namespace stones::app {

/// How many moves it takes if everyone always takes the most they can; std::nullopt if that gets
/// stuck. Cost: by the number of distinct takes, since a round that repeats is skipped.
Answer greedy_moves(const Game& game, Pile pile);

}  // namespace stones::app
