#pragma once

#include <optional>

#include "engines/common/engine.hpp"

namespace stones::detail {

/// Below this pile, a table beats greedy.
inline constexpr Pile greedy_from = 1 << 20;

/// For one set that has 1: the first pile where greedy is not best, or 0 if there is none.
/// Nothing for other games, or for too many coins. The test runs once for a context.
std::optional<Wide> first_greedy_failure(GameContext& context, Meter& meter);

}  // namespace stones::detail
