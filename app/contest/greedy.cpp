#include "contest/greedy.hpp"

#include <algorithm>

namespace stones::app {

Answer greedy_moves(const Game& game, Pile pile) {
  Count moves = 0;
  while (pile > 0) {
    const Pile before = pile;
    for (std::size_t player = 0; player < game.players() && pile > 0; ++player, ++moves) {
      const std::optional<Pile> take = game.moves(player).largest_up_to(pile);
      if (!take) return std::nullopt;
      pile -= *take;
    }
    // Each take was the largest for a larger pile, so it stays the largest while the round fits.
    const Pile round = std::max<Pile>(before - pile, 1);
    moves += pile / round * game.players();
    pile %= round;
  }
  return moves;
}

}  // namespace stones::app
