#pragma once

#include "plays/play_walk.hpp"
#include "support/memory_budget.hpp"

namespace stones::detail {

/// How many plays a fresh walk has. Throws LimitError above 2^64-1. It lists them until that has
/// cost as much as a recurrence would, and then uses the recurrence.
Count count_plays(PlayWalk& plays, MemoryBudget& budget, Watch& watch);

}  // namespace stones::detail
