#pragma once

#include "search/search.hpp"
#include "support/memory_budget.hpp"
#include "support/watch.hpp"

namespace stones::test {

/// What an engine needs to run without a solver.
struct Rig {
  Limits limits;
  detail::MemoryBudget budget{limits.max_memory};
  detail::CacheAllowance caches{&budget, 16 << 20};
  detail::Job job{limits};
  detail::Watch watch{job};
};

}  // namespace stones::test
