#pragma once

#include "runtime/meter.hpp"
#include "stones/greedy.hpp"

namespace stones::detail {

/// Greedy's moves as far as they go, held in at most `max_bytes`. The result counts stones, not the
/// job's units.
GreedyPlay tally_greedy(const Game& game, Pile pile, std::uint64_t max_bytes, Meter& meter);

}  // namespace stones::detail
