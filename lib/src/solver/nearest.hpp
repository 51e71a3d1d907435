#pragma once

#include "stones/solver.hpp"

namespace stones::detail {

/// What for_each_nearest() needs of a solver.
struct NearestSource {
  std::function<std::optional<Reached>(Pile)> reach;
  std::function<void(Pile first, Pile last, const std::function<void(const Block&)>&)>
      for_each_block;

  /// Whether the answer of a total that is farther away wins over that of a nearer one.
  std::function<bool(Count farther, Count nearer)> wins;
};

/// Solver::for_each_reached(). It asks about one end of each stretch of piles. Each of the others
/// is served by its own total, or by the same as its neighbour.
void for_each_nearest(const NearestSource& source, Pile first, Pile last, Side side,
                      const std::function<void(Pile, const std::optional<Reached>&)>& visit);

}  // namespace stones::detail
