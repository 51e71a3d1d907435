#pragma once

#include <cstddef>
#include <cstdint>

#include "stones/types.hpp"

// The constants that trade one cost against another. None changes an answer. Work is counted in
// steps of a few nanoseconds.
namespace stones::detail {

using Steps = std::uint64_t;

namespace tuning {

/// Set aside for what a thread holds outside the budget: its stack, and its searches' fixed tables.
/// A thread runs only if it has so much memory in all, which leaves most to the budget.
inline constexpr std::uint64_t uncounted_per_thread = 2 << 20;
inline constexpr std::uint64_t memory_per_thread = 8 << 20;

/// About a tenth of a millisecond, which is what it costs to start a thread.
inline constexpr Steps steps_worth_a_thread = 1 << 15;

/// A batch is weighed and shared out so many piles at a time.
inline constexpr std::size_t piles_per_slice = 4096;

/// Piles below `own_task_from` take microseconds, so one task has several.
inline constexpr std::size_t piles_per_task = 64;
inline constexpr Pile own_task_from = Pile{1} << 40;

// Choosing an engine.

/// Tables this cheap are built at once: starting a search costs about as much.
inline constexpr Steps starting_credit = 40'000;

/// The first turn of a search that has rivals.
inline constexpr Steps first_turn = 100'000;

/// A search that has spent this share of a table's price on one pile gives way to it. The table's
/// cost is known and the search's is not, so the table does not wait for an even score.
inline constexpr Steps table_head_start = 4;

/// A low guess at one search: what each pile of a range earns towards a table.
inline constexpr Steps steps_per_search = 200;

/// A table this dear may need all the memory, so the searches first give back their caches.
inline constexpr Steps price_of_a_large_table = 1 << 26;

/// From this supply up, a pile is first solved without supplies, since few plays are that long.
inline constexpr Count ample_supply = 8;

/// Of many lengths that a question allows, so many are tried before the fewest moves are asked for.
inline constexpr Count lengths_tried_first = 32;

/// Each pile of an interval is looked at, so in a wider one a search is quicker.
inline constexpr Pile widest_table_slack = 1 << 16;

/// Each pile of an interval is looked at, so in a wider one a search is quicker.
inline constexpr Pile widest_residue_slack = 1 << 10;

/// More takes than this belong to ranges, which a search serves whole.
inline constexpr std::size_t most_residue_takes = 1 << 14;

/// A divisor is divided out of lists up to this long, whose copy lies outside the memory budget.
inline constexpr std::size_t most_divided_takes = 1 << 14;

/// The answers of a divided game are spread out in blocks that fit the second-level cache.
inline constexpr Pile piles_spread_at_once = 1 << 15;

/// Pearson's test then takes a few seconds at most.
inline constexpr std::size_t most_coins_tested = 5000;

/// Below this pile, a table beats greedy.
inline constexpr Pile greedy_from = 1 << 20;

/// An estimate, for a set of a few dozen coins.
inline constexpr Steps steps_per_greedy_play = 3;

/// Records that need no scan go out together, so many at most, or those of some milliseconds.
inline constexpr std::size_t records_per_batch = 1024;
inline constexpr Steps steps_per_record_batch = 1'000'000;

// The table.

/// At this size, cache misses have doubled what a cell costs.
inline constexpr double uncached_table_bytes = 64 << 20;

/// A chunk fits the second-level cache.
inline constexpr std::size_t most_chunk_cells = 1 << 17;

/// A thread's tile of a chunk fits the first-level cache.
inline constexpr std::size_t tile_cells = 1 << 15;

/// From this length on, a span of takes is cheaper as one sliding minimum.
inline constexpr Pile long_span = 128;

/// A running minimum takes 4 bytes for each residue, out of the little that a table leaves.
inline constexpr Pile longest_running_step = 1 << 18;

/// The limits are checked between blocks, and so many rows are written in milliseconds.
inline constexpr Pile largest_table_block = 1 << 20;

// The integer program.

/// isl's time grows steeply with the variables, and is some seconds near this many.
inline constexpr std::size_t most_program_variables = 26;

/// Low guesses at the cost of a program without variables, and at the factor for each.
inline constexpr double smallest_program_steps = 4000;
inline constexpr double isl_growth = 1.9;

/// What isl is assumed to hold, since it cannot be counted. With that many variables it was seen to
/// reach 3 MB.
inline constexpr std::uint64_t bytes_for_isl = 1 << 19;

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

/// With fewer takes, the general search lists them and is as quick. With more, listing alone takes
/// long.
inline constexpr double fewest_cubic_takes = 128;
inline constexpr double most_cubic_takes = 1 << 20;

/// Ruling out more moves than these needs the general search's filters.
inline constexpr Count longest_cubic_play = 5;

/// Meeting in the middle costs about a step for so many pairs, where residues rule most out.
inline constexpr Steps cubic_pairs_per_step = 32;

/// A coarse table is built for at most so many takes.
inline constexpr std::size_t most_filtered_takes = 20'000;

/// A table is built once a search has cost this much. Its cells tell at most so many leading bits:
/// beyond that, cache misses cost more than it saves.
inline constexpr Steps cheapest_coarse_table = 20'000;
inline constexpr unsigned finest_coarse_table = 18;

/// How far a coarse table's cells count.
inline constexpr std::uint8_t coarse_depth = 16;

/// Where one take is many times the last, plays are long. The cells then count further, which costs
/// more to build and blurs more.
inline constexpr std::uint8_t coarse_depth_for_large_bases = 64;

/// An estimate, for one take.
inline constexpr Steps coarse_cells_per_step = 24;

/// About what the floor by residues costs to build.
inline constexpr Steps steps_before_residue_floor = 500'000;

/// So many factorisations take about a second. A wider interval is soon hit without them.
inline constexpr Pile most_totals_spelled_out = 1 << 13;

/// A search for longer plays spends next to nothing on their last moves.
inline constexpr Count longest_filtered_play = 100;

/// The digit walk has a level for each unit of each digit, so a larger base misses the caches.
inline constexpr Pile largest_digit_base = 32;

/// There is a cell for each level and state. More would miss the caches.
inline constexpr Steps most_digit_cells = 1 << 20;

/// Below this pile, a plain walk is over sooner than one by digits.
inline constexpr Pile digit_walk_from = Pile{1} << 30;

/// By measurement, for a table that is built a few times as the ceiling rises.
inline constexpr Steps steps_per_digit_cell = 5;

/// With more moves left, the coarse table rules out too few to pay for asking.
inline constexpr Count deepest_digit_probe = 10;

/// A walk with fewer moves is too short to share among threads.
inline constexpr Count fewest_shared_moves = 12;

/// A walk is shared among threads once it has taken about a millisecond.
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

/// Listing gives way to a method of known cost once it has spent this share of its price, and is
/// not tried if so many steps for each pile would pass that price.
inline constexpr double counting_head_start = 16;
inline constexpr double steps_per_listed_pile = 2000;

/// A range is counted in stretches that cost about a second at most, unless they would be short.
inline constexpr double dearest_counted_stretch = 3e8;

/// Far more than it can count within a minute.
inline constexpr std::size_t most_halved_coins = 1 << 14;

/// Far more than it can count within a minute.
inline constexpr Pile longest_recurrence = 1 << 16;

/// Far more than it can count within a minute.
inline constexpr Count most_counted_lengths = 1 << 16;

/// Up to this ratio of one coin to the last, it is quicker to write a series out than to halve for
/// each term.
inline constexpr Pile largest_expanded_base = 256;

/// After so many plays, the recurrence over states is tried.
inline constexpr Count most_listed_plays = 256;

/// With more takes, the recurrence over states would take seconds.
inline constexpr std::size_t most_counted_takes = 512;

/// More would take hundreds of megabytes.
inline constexpr std::size_t most_counted_states = 1 << 22;

// Hunts.

/// A theorem that would spare a scan may cost about as much as the scan.
inline constexpr Steps theorem_steps_per_pile = 16;

/// A listing takes at most about a hundredth of a second, and may always take some microseconds. It
/// starts with so many piles. Its quote is lower than any other, since it soon finds out if it does
/// not suit.
inline constexpr Steps longest_listing = 1 << 22;
inline constexpr double shortest_listing = 1 << 13;
inline constexpr Pile first_listing_length = 1 << 12;
inline constexpr double listing_steps_per_pile = 0.001;

/// By measurement, in the default game: a sieve's pace where it works best, and its cost for each
/// rest and player.
inline constexpr double sieve_steps_per_pile = 0.002;
inline constexpr double steps_per_sieve_rest = 0.45;

/// A guess at that cost without windows, until a sieve has been built.
inline constexpr double steps_per_other_sieve_rest = 8;

/// A smaller sieve is used up before it is built.
inline constexpr Pile smallest_sieve = 1 << 18;

/// The share of a hunt's time that a sieve may take to build. A hunt may end at any pile, so no
/// more than about ten seconds of its future count.
inline constexpr double sieve_share = 0.25;
inline constexpr double longest_foreseen_hunt = 3e9;

/// A block's survivors then fit the second-level cache.
inline constexpr Pile largest_sieve_block = 1 << 21;

/// A task then takes well under a second.
inline constexpr Pile largest_sieve_task = 1 << 25;

/// A task lists at most so many ways down, in at most a step for so many of its piles.
inline constexpr std::size_t most_sieve_ways = 1 << 15;
inline constexpr Pile sieve_piles_per_listing_step = 8;

/// By measurement, a search near 10^12 in the default game.
inline constexpr Steps steps_per_survivor = 6000;

/// Beyond either, a block is cheaper to scan: this much sieving for a group of 256 piles, or a
/// survivor among so many piles.
inline constexpr Steps sieve_steps_per_group = 512;
inline constexpr Pile piles_per_survivor = 32;

// Layers.

/// A block's bitsets fit the second-level cache. No layer is stored beyond 128 MB.
inline constexpr Pile layer_block = 1 << 20;
inline constexpr Pile largest_layer = 1 << 30;

/// Where plays are usually longer, a table is quicker.
inline constexpr Count most_usual_layers = 10;

/// Well above the usual length of a play, to leave room for the hardest piles.
inline constexpr Count most_layers = 30;

/// A list of more takes costs too much to go through for each block.
inline constexpr double most_listed_layer_takes = 1 << 22;

/// Estimates: the start, and each layer for each pile.
inline constexpr double steps_to_start_layers = 3e5;
inline constexpr double layer_steps_per_pile = 0.06;

/// A layer whose density is d fills after about this / d shifts. Marking one sum costs as much as
/// so many shifts of one pile.
inline constexpr double shifts_to_fill = 8;
inline constexpr double shifts_per_mark = 400;

/// Looking one pile up costs as much as shifting so many.
inline constexpr std::size_t piles_per_lookup = 1024;

/// If a batch of shifts clears fewer than one in so many open piles, a block would cost too much.
inline constexpr std::size_t stalled_shifts_share = 128;

/// A block's searches may cost a step for so many of its piles, before a layer is doubled instead.
inline constexpr Steps piles_per_layer_search_step = 16;

/// A block may cost so much for each pile, or up to the second figure if no other engine is
/// cheaper.
inline constexpr double fair_layer_pace = 40;
inline constexpr double dearest_layer_pace = 4000;

// Windows.

/// By measurement: one thread's pace in windows for so few and so small bases, and for others.
inline constexpr std::size_t few_window_teams = 3;
inline constexpr Pile small_window_base = 12;
inline constexpr double window_steps_per_pile = 0.3;
inline constexpr double slow_window_steps_per_pile = 4;

/// By measurement: what it costs to start the smallest windows, which matters where a table is the
/// rival.
inline constexpr double steps_to_start_windows = 5e5;

/// With one base above this, the digit sum of each pile is cheaper than a window.
inline constexpr Pile largest_window_base = 256;

/// A window costs at least as much as so many searches. Where bases share a root, it meets each
/// total in very many ways, which a search stops at the first of.
inline constexpr double searches_per_window = 8;
inline constexpr double searches_per_window_with_shared_root = 256;

/// A window shrinks to the smallest only for want of memory; below the next, its walk is most of
/// the work. The largest has left the caches.
inline constexpr std::size_t smallest_window = 1 << 12;
inline constexpr std::size_t smallest_wanted_window = 1 << 18;
inline constexpr std::size_t largest_window = 1 << 24;

/// With more states, searching each pile is better. A longer play would overflow the stack.
inline constexpr Count most_window_states = 1 << 20;
inline constexpr Count longest_window_play = 6000;

/// The first pass is as deep as the hardest of a sample. That costs less than the cheapest pass,
/// and is too small to meet the rare piles that are better searched.
inline constexpr Steps window_sampling_steps = 100'000;
inline constexpr Pile most_window_samples = 16;
inline constexpr Pile piles_per_window_sample = 4096;

/// A pass that leaves more piles open is followed by a deeper one. A few are always searched.
inline constexpr std::size_t most_searched_piles = 4096;
inline constexpr std::size_t few_open_piles = 4;

/// Below this pile, a window's walk is too short to pay for the digit walk's table.
inline constexpr Pile digit_window_from = Pile{1} << 32;

/// What a thread's window usually needs for each pile; more is caught when it is asked for.
inline constexpr std::size_t window_bytes_per_pile = 8;

}  // namespace tuning
}  // namespace stones::detail
