#pragma once

#include <cstddef>
#include <cstdint>

#include "stones/types.hpp"

// The constants that trade one cost against another. None changes an answer. Work is counted in
// steps of a few nanoseconds.
namespace stones::detail {

using Steps = std::uint64_t;

namespace tuning {

/// What a step takes on the benchmark's machine. It turns a time limit into a table's reach.
inline constexpr double seconds_per_step = 3.2e-9;

/// A fifth of a millisecond: reading the clock then costs nothing, and no delay shows.
inline constexpr Steps steps_between_checks = 1 << 16;

/// Set aside for what a thread holds outside the budget: its stack, and its searches' fixed tables.
/// A thread runs only if it has so much memory in all, which leaves most to the budget.
inline constexpr std::uint64_t uncounted_per_thread = 2 << 20;
inline constexpr std::uint64_t memory_per_thread = 8 << 20;

/// About a tenth of a millisecond, which is what it costs to start a thread.
inline constexpr Steps steps_worth_a_thread = 1 << 15;

/// A batch is weighed and shared out so many piles at a time. Piles below `own_task_from` take
/// microseconds, so one task has several.
inline constexpr std::size_t piles_per_slice = 4096;
inline constexpr std::size_t piles_per_task = 64;
inline constexpr Pile own_task_from = Pile{1} << 40;

// Choosing an engine.

/// Tables this cheap are built at once: starting a search costs about as much.
inline constexpr Steps starting_credit = 40'000;

/// The first turn of a search that has rivals, and the factor by which turns grow. A turn starts
/// afresh, so a small factor repeats much work, and a large one wastes it on the losers.
inline constexpr Steps first_turn = 100'000;
inline constexpr Steps turn_growth = 2;

/// A search that has spent this share of a table's price on one pile gives way to it. The table's
/// cost is known and the search's is not, so the table does not wait for an even score.
inline constexpr Steps table_head_start = 4;

/// A low guess at one search: what each pile of a range earns towards a table.
inline constexpr Steps steps_per_search = 200;

/// A range earns that in advance for only so many piles, so its first line never waits long.
inline constexpr Pile piles_credited_ahead = 1 << 20;

/// A table this dear may need all the memory, so the searches first give back their caches.
inline constexpr Steps price_of_a_large_table = 1 << 26;

/// From this supply up, a pile is first solved without supplies, since few plays are that long.
inline constexpr Count ample_supply = 8;

/// A table looks at each pile of an interval, so beyond these a search is quicker.
inline constexpr Pile widest_table_slack = 1 << 16;
inline constexpr Pile widest_residue_slack = 1 << 10;

/// More takes than this belong to ranges, which a search serves whole.
inline constexpr std::size_t most_residue_takes = 1 << 14;

/// A divisor is divided out of lists up to this long, whose copy lies outside the memory budget.
inline constexpr std::size_t most_divided_takes = 1 << 14;

/// The answers of a divided game are spread out in blocks that fit the second-level cache.
inline constexpr Pile piles_spread_at_once = 1 << 15;

/// Pearson's test then takes a few seconds at most. Below that pile, a table beats greedy.
inline constexpr std::size_t most_coins_tested = 5000;
inline constexpr Pile greedy_from = 1 << 20;

// The table.

/// Estimates: the bytes that one take relaxes in a step, and the size at which cache misses
/// have doubled that cost.
inline constexpr Steps table_bytes_per_step = 256;
inline constexpr double uncached_table_bytes = 64 << 20;

/// A chunk fits the second-level cache, and a thread's tile of it the first.
inline constexpr std::size_t largest_chunk = 1 << 17;
inline constexpr std::size_t tile_cells = 1 << 15;

/// From this length on, a span of takes is cheaper as one sliding minimum.
inline constexpr Pile long_span = 128;

/// The limits are checked between blocks, and so many rows are written in milliseconds.
inline constexpr Pile largest_table_block = 1 << 20;

// The integer program.

/// isl's time grows steeply with the variables, and is some seconds near this many.
inline constexpr std::size_t most_program_variables = 26;

/// Low guesses at the cost of a program without variables, and at the factor for each.
inline constexpr double smallest_program_steps = 4000;
inline constexpr double isl_growth = 1.9;

/// By measurement. An operation is a pivot or an allocation; its cost is corrected as isl runs.
inline constexpr Steps steps_to_start_isl = 50'000;
inline constexpr Steps steps_per_isl_operation = 60;

/// About 30 ms. The limits are not checked during a shorter run.
inline constexpr Steps longest_unwatched_run = 10'000'000;

// Searches.

/// A polynomial with no more members below 2^64 is kept as a plain list.
inline constexpr Pile most_sparse_members = 512;

/// A dense family with no more members up to the pile is listed.
inline constexpr double most_listed_members = 4096;

/// Exchange arguments cost takes * neighbours^2 / 2 gcds, and help only sparse sets.
inline constexpr std::size_t most_exchanged_takes = 512;
inline constexpr std::size_t exchange_neighbours = 6;

/// One player's shorter spans are searched as single takes, which exchange arguments can bound.
inline constexpr Pile longest_split_span = 6;

/// With fewer moves left, searching a state again costs less than looking it up.
inline constexpr Count fewest_remembered_moves = 4;

/// A larger cache costs more in misses than it saves.
inline constexpr std::uint64_t largest_state_cache = 64 << 20;

/// Each distinct take of a play is a level of recursion, of about 600 bytes. This keeps to 1 MB.
inline constexpr std::size_t deepest_recursion = 1500;

/// A coarse table is built for at most so many takes, and once a search has cost this much. Its
/// cells tell at most so many leading bits: beyond that, cache misses cost more than it saves.
inline constexpr std::size_t most_filtered_takes = 20'000;
inline constexpr Steps cheapest_coarse_table = 20'000;
inline constexpr unsigned finest_coarse_table = 18;

/// Its cells count this far. Where one take is as many times the last, plays are long, and they
/// count further, which costs more to build and blurs more.
inline constexpr std::uint8_t coarse_depth = 16;
inline constexpr std::uint8_t coarse_depth_for_large_bases = 64;

/// An estimate, for one take.
inline constexpr Steps coarse_cells_per_step = 24;

/// About what the floor by residues costs to build.
inline constexpr Steps steps_before_residue_floor = 500'000;

/// So many factorisations take about a second. A wider interval is soon hit without them.
inline constexpr Pile most_totals_spelled_out = 1 << 13;

/// A search for longer plays spends next to nothing on their last moves.
inline constexpr Count longest_filtered_play = 100;

/// The digit walk has a level for each unit of each digit, and a cell for each level and state.
/// Beyond these, its table misses the caches. Below that pile, a plain walk is over sooner.
inline constexpr Pile largest_digit_base = 32;
inline constexpr Steps most_digit_cells = 1 << 20;
inline constexpr Pile digit_walk_from = Pile{1} << 30;

/// With a lower price, a single pile builds tables that it does not repay.
inline constexpr Steps steps_per_digit_cell = 4;

/// With more moves left, the coarse table rules out too few to pay for asking.
inline constexpr Count deepest_digit_probe = 10;

/// A walk is shared among threads if it has so many moves, and one thread has not finished it in
/// about a millisecond.
inline constexpr Count fewest_shared_moves = 12;
inline constexpr Steps steps_before_sharing = 8 * steps_worth_a_thread;

/// Longer plays vary too much from pile to pile for the last answers to be a guide.
inline constexpr double longest_guessed_play = 40;

/// For bases 2 and 3. Below the first two, a whole walk costs less than a pass over the list of low
/// digits. The costs are rough. One pass serves so many lengths, as a pile rarely needs more.
inline constexpr Count list_from_moves = 15;
inline constexpr Pile list_from_pile = Pile{1} << 50;
inline constexpr Steps steps_to_build_list = 200'000;
inline constexpr Steps steps_to_scan_list = 30'000;
inline constexpr Count lengths_per_scan = 3;

/// A play's next take is found by bisection in a span of this length, and by trying each below.
inline constexpr Pile shortest_bisected_span = 32;

/// The ceiling on the moves rises by 1 + (its rise so far) / this. Work grows steeply with the
/// ceiling, so it must rise gently, but a count in the billions must not be counted up to.
inline constexpr Count ceiling_patience = 24;

// Counting plays.

/// Listing gives way to the recurrence over gaps once it has spent this share of its price.
inline constexpr double recurrence_head_start = 16;

/// After so many plays, the recurrence over states is tried. With more takes or states than these,
/// it would take seconds or hundreds of megabytes.
inline constexpr Count most_listed_plays = 256;
inline constexpr std::size_t most_counted_takes = 512;
inline constexpr std::size_t most_counted_states = 1 << 22;

// Hunts.

/// A theorem that would spare a scan may cost about as much as the scan.
inline constexpr Steps theorem_steps_per_pile = 16;

/// A stretch is scanned or listed for about a tenth or a hundredth of a second, and then the
/// method is chosen again. A listing of fewer piles does not pay for its start.
inline constexpr double longest_scan = 3e7;
inline constexpr Steps longest_listing = 1 << 22;
inline constexpr Pile shortest_listing = 1 << 12;

/// A smaller sieve is used up before it is built.
inline constexpr Pile smallest_sieve = 1 << 18;

/// About three seconds, which a range of unknown length may never repay.
inline constexpr double dearest_early_sieve = 1e9;

/// A block's survivors then fit the second-level cache.
inline constexpr Pile largest_sieve_block = 1 << 21;
inline constexpr Pile sieve_blocks_at_once = 2048;

/// Beyond either, a block is cheaper to scan: this much sieving for a word of 56 piles, or a
/// survivor among so many piles.
inline constexpr Steps sieve_steps_per_word = 30;
inline constexpr Pile piles_per_survivor = 1 << 13;

// Windows.

/// By measurement, windows beat a table that has got this far, for so few and so small bases.
inline constexpr Pile windows_lead_from = 1 << 18;
inline constexpr std::size_t windows_lead_teams = 3;
inline constexpr Pile windows_lead_base = 12;

/// With one base above this, the digit sum of each pile is cheaper than a window.
inline constexpr Pile digit_sums_lead_base = 256;

/// Fewer piles than this are cheaper to search one by one. Where bases share a root, a window
/// meets each total in very many ways, which a search stops at the first of.
inline constexpr Pile shortest_window_range = 8;
inline constexpr Pile shortest_window_range_with_shared_root = 256;

/// A window shrinks to the smallest only for want of memory; below the next, its walk is most of
/// the work. The largest has left the caches.
inline constexpr std::size_t smallest_window = 1 << 12;
inline constexpr std::size_t smallest_wanted_window = 1 << 18;
inline constexpr std::size_t largest_window = 1 << 24;

/// After so many for each thread, the size and the engine are chosen again.
inline constexpr std::size_t windows_at_once = 256;

/// With more states, searching each pile is better. A longer play would overflow the stack.
inline constexpr Count most_window_states = 1 << 20;
inline constexpr Count longest_window_play = 6000;

/// A pass that leaves more piles open is followed by a deeper one. A few are always searched.
inline constexpr std::size_t most_searched_piles = 4096;
inline constexpr std::size_t few_open_piles = 4;

/// Below this pile, a window's walk is too short to pay for the digit walk's table.
inline constexpr Pile digit_window_from = Pile{1} << 32;

/// What a thread's window usually needs for each pile; more is caught when it is asked for.
inline constexpr std::size_t window_bytes_per_pile = 8;

}  // namespace tuning
}  // namespace stones::detail
