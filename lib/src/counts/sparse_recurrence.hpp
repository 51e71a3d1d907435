#pragma once

#include <optional>

#include "counts/count_cells.hpp"
#include "stones/game.hpp"

namespace stones::detail {

/// With more takes, the recurrence over states would take seconds.
inline constexpr std::size_t most_counted_takes = 512;

/// Counts the unordered plays of `moves` moves, or a lone player's of any number, by going down
/// through all takes, and keeping the number of ways to each state: what is left of the pile and of
/// each player's turns. It suits bases with a common root, and sparse sets with small supplies,
/// which have billions of plays but few states. Gives std::nullopt if the sets are large or the
/// states do not fit. Cost: takes * states.
std::optional<CountCells> count_by_states(const Game& game, Pile pile, std::optional<Count> moves,
                                          const Arithmetic& arithmetic);

}  // namespace stones::detail
