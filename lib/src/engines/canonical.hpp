#pragma once

#include <optional>

#include "engines/engine.hpp"

namespace stones::detail {

/// For one set that has 1: the first pile where greedy is not best, or 0 if there is none.
std::optional<Wide> first_greedy_failure(const Workshop& shop, Meter& meter);

}  // namespace stones::detail
