#pragma once

#include <optional>

#include "arithmetic.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"
#include "stones/game.hpp"

namespace stones::detail {

/// Counts the plays of `moves` moves by going down through all takes, and keeping the number of
/// ways to each state: what is left of the pile and of each player's turns. It suits bases with a
/// common root, which have billions of plays but few states. Gives std::nullopt if the sets are
/// large or the states do not fit. Cost: takes * states.
std::optional<Wide> count_by_states(const Game& game, Pile pile, Count moves, MemoryBudget& budget,
                                    Meter& meter);

}  // namespace stones::detail
