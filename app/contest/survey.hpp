#pragma once

#include <cstddef>
#include <vector>

#include "contest/random.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// Piles that wrong solutions trip over. Each list is in a seeded order.
struct Survey {
  std::vector<Pile> hardest;       ///< They need the most moves found.
  std::vector<Pile> next_hardest;  ///< The runners-up, by falling moves.
  std::vector<Pile> greedy_wrong;
  std::vector<Pile> impossible;
};

/// Looks at every pile within the bounds, or if they are over 10^6, at the first 10^4 and a sample
/// of 1000. No list gets longer than `wanted`.
Survey survey_piles(const Game& game, Solver& solver, Pile min_pile, Pile max_pile,
                    std::size_t wanted, Random& random);

}  // namespace stones::app
