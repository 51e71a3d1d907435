#pragma once

#include <functional>
#include <vector>

#include "rules/turns.hpp"
#include "runtime/meter.hpp"
#include "runtime/stack_depth.hpp"

namespace stones::detail {

/// Lists what plays of a given length add up to, within bounds. A total comes once for each play.
/// Cost: about the number of plays, where the sets are sparse. Give it an allowance of work.
class Totals {
 public:
  using Visit = std::function<bool(Pile)>;

  Totals(const Game& game, MemoryBudget& budget, Meter& meter);

  /// For plays that `mover` starts. Goes on while `visit` returns true, and returns whether it
  /// always did.
  bool list(Count moves, std::size_t mover, Pile low, Pile high, const Visit& visit);

 private:
  bool descend(PerPlayer<Pile> tops, Pile sum, Count moves);

  const Game& game_;
  Meter& meter_;
  PerPlayer<Pile> smallest_{};
  PerPlayer<Count> left_{};
  StackDepth depth_;
  Pile low_ = 0;
  Pile high_ = 0;
  const Visit* visit_ = nullptr;
};

}  // namespace stones::detail
