#pragma once

#include "stones/game.hpp"

namespace stones::detail {

/// A divisor of `unit` and of the set's takes; the greatest, unless those are very many. 0 stands
/// for no take so far.
Pile unit_with(Pile unit, const MoveSet& set);

/// A game counted in the largest unit that divides all its takes. Everything below the solver works
/// on this smaller game, so 10*2^k against 10*3^k is a game of powers to it.
struct DividedGame {
  /// The unit is 1 if a set has too many takes to copy.
  static DividedGame of(const Game& whole);

  Game game;
  Pile unit;
};

}  // namespace stones::detail
