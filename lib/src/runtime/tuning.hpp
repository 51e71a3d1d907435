#pragma once

#include <cstddef>
#include <cstdint>

#include "stones/types.hpp"

// The constants that trade one cost against another. None changes an answer. Work is counted in
// steps, which depend on no machine, so the same question takes the same course everywhere.
namespace stones::detail {

using Steps = std::uint64_t;

namespace tuning {

/// What a step takes on the benchmark's machine. It turns a time limit into a table's reach.
inline constexpr double seconds_per_step = 3.2e-9;

/// A fifth of a millisecond: reading the clock then costs nothing, and no delay shows.
inline constexpr Steps steps_between_checks = 1 << 16;

/// A thread's stack and searches hold about a quarter of this outside the budget.
inline constexpr std::uint64_t memory_per_thread = 4 << 20;

// Choosing an engine.

/// Tables this cheap are built at once: starting a search costs about as much.
inline constexpr Steps starting_credit = 40'000;

/// The first turn of a search that has rivals, and the factor by which turns grow. A turn starts
/// afresh, so a small factor repeats much work, and a large one wastes it on the losers.
inline constexpr Steps first_turn = 100'000;
inline constexpr Steps turn_growth = 3;

/// A search that has spent this share of a table's price on one pile gives way to it. The table's
/// cost is known and the search's is not, so the table does not wait for an even score.
inline constexpr Steps table_head_start = 4;

/// A low guess at one search: what each pile of a range earns towards a table.
inline constexpr Steps steps_per_search = 200;

/// A range earns that in advance for only so many piles, so its first line never waits long.
inline constexpr Pile piles_credited_ahead = 1 << 20;

/// A table this dear may need all the memory, so the searches first give back their caches.
inline constexpr Steps price_of_a_large_table = 1 << 26;

// Searches.

/// The ceiling on the moves rises by 1 + (its rise so far) / this. Work grows steeply with the
/// ceiling, so it must rise gently, but a count in the billions must not be counted up to.
inline constexpr Count ceiling_patience = 24;

// Windows.

/// By measurement, windows beat a table that has got this far, for so few and so small bases.
inline constexpr Pile windows_lead_from = 1 << 18;
inline constexpr std::size_t windows_lead_teams = 3;
inline constexpr Pile windows_lead_base = 12;

/// With one base above this, the digit sum of each pile is cheaper than a window.
inline constexpr Pile digit_sums_lead_base = 256;

/// Fewer piles than this are cheaper to search one by one.
inline constexpr Pile shortest_window_range = 8;

/// What a thread's window usually needs for each pile; more is caught when it is asked for.
inline constexpr std::size_t window_bytes_per_pile = 8;

}  // namespace tuning
}  // namespace stones::detail
