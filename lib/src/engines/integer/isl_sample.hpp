#pragma once

#include <string>

#include "engines/common/request.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// The first coordinate of some whole point of a set in isl's notation, which must be from 0 to
/// 2^64-1. It is undecided if isl fails. The run is held to the meter's allowance and limits.
Outcome sample_with_isl(const std::string& set, MemoryBudget& budget, Meter& meter);

}  // namespace stones::detail
