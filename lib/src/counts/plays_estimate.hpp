#pragma once

#include "engines/common/game_context.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// Roughly how many plays a pile has, without finding any. It only decides what is worth trying.
struct PlaysEstimate {
  double bits = 0;  ///< Of the count; 0 if it cannot tell.
  Count moves = 0;  ///< A length that many of the plays have.
};

PlaysEstimate estimate_plays(const GameContext& context, const Match& pile, bool ordered);

}  // namespace stones::detail
