#include "engines/engine.hpp"

namespace stones::detail {

Workshop::Workshop(const Game& rules, const Limits& chosen, MemoryBudget& memory)
    : game(rules),
      limits(chosen),
      budget(memory),
      threads(affordable_threads(limits)),
      supplies(game),
      powers(PowerGame::recognise(game)) {}

bool Workshop::is_one_set() const {
  for (std::size_t player = 1; player < game.players(); ++player) {
    if (supplies.may_bind(max_u64) || !same_takes(game.moves(0), game.moves(player))) return false;
  }
  return true;
}

}  // namespace stones::detail
