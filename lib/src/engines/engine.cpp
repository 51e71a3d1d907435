#include "engines/engine.hpp"

#include <algorithm>

namespace stones::detail {

Workshop::Workshop(const Game& rules, const Limits& chosen, MemoryBudget& memory)
    : game(rules),
      limits(chosen),
      budget(memory),
      threads(static_cast<unsigned>(std::clamp<std::uint64_t>(
          limits.max_memory / tuning::memory_per_thread, 1, limits.threads))),
      supplies(game),
      powers(PowerGame::recognise(game)) {}

bool Workshop::is_one_set() const {
  for (std::size_t player = 1; player < game.players(); ++player) {
    if (supplies.may_bind(max_u64) || !same_takes(game.moves(0), game.moves(player))) return false;
  }
  return true;
}

}  // namespace stones::detail
