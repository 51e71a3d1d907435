#pragma once

#include "plays/play_walk.hpp"
#include "runtime/memory_budget.hpp"

namespace stones::detail {

/// How many plays a fresh walk has. Throws LimitError above 2^64-1. It lists them while they are
/// few, and then turns to a recurrence, if one fits.
Count count_plays(PlayWalk& plays, MemoryBudget& budget, Meter& meter);

}  // namespace stones::detail
