#pragma once

#include <memory>
#include <optional>

#include "engines/engine.hpp"

namespace stones::detail {

/// A game whose takes are all multiples of one unit, counted in that unit. Engines work on this
/// smaller game, so 10*2^k against 10*3^k is a game of powers to them.
class DividedGame {
 public:
  /// Null if the unit is 1, or the sets are no short lists. `whole` must outlive the result.
  static std::unique_ptr<DividedGame> of(const Workshop& whole);

  DividedGame(const Workshop& whole, Game divided, Pile unit)
      : game_(std::move(divided)), shop_(game_, whole.limits, whole.budget), unit_(unit) {}

  [[nodiscard]] Workshop& shop() { return shop_; }

  /// Makes the entry's engine for this game, as one that takes questions about the whole game.
  std::unique_ptr<Engine> make(const EngineEntry& entry);

 private:
  Game game_;
  Workshop shop_;
  Pile unit_;
};

}  // namespace stones::detail
