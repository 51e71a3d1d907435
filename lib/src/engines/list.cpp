#include <array>

#include "engines/common/engine.hpp"

namespace stones::detail {

// NOLINTBEGIN(readability-redundant-declaration): only where the sources are compiled as one
using MakeEngine = std::unique_ptr<Engine>(GameContext&);
MakeEngine make_table, make_longest_table, make_knapsack, make_traceback, make_fewest_first,
    make_length_table, make_canonical, make_greedy, make_greedy_ranges, make_digit_sum,
    make_two_three_search, make_digit_search, make_power_search, make_cubic_search,
    make_general_search, make_integer_program, make_halves, make_windows, make_digit_windows,
    make_layers, make_sieve, make_listing, make_pile_by_pile;
// NOLINTEND(readability-redundant-declaration)

std::span<const EngineEntry> all_engines() {
  using enum EngineEntry::Lifetime;
  using enum Aim;
  constexpr bool alone = true;
  static constexpr std::array<EngineEntry, 23> list{{
      {"table", shared, {shortest}, make_table},
      {"longest table", shared, {longest}, make_longest_table},
      {"knapsack", shared, {shortest, longest}, make_knapsack},
      {"traceback", shared, {shortest, longest}, make_traceback},
      {"length table", shared, {shortest, least_length, longest}, make_length_table},
      {"canonical", shared, {shortest}, make_canonical},

      {"greedy", per_thread, {greedy}, make_greedy, alone},
      {"digit sum", per_thread, {shortest, least_length}, make_digit_sum, alone},
      {"two-three search", per_thread, {shortest, least_length}, make_two_three_search, alone},
      {"digit search", per_thread, {shortest, least_length}, make_digit_search, alone},
      {"integer program", per_thread, {shortest, least_length, longest}, make_integer_program},
      {"halves", per_thread, {shortest, least_length, longest}, make_halves},
      {"power search", per_thread, {shortest}, make_power_search, alone},
      {"cubic search", per_thread, {shortest, least_length}, make_cubic_search, alone},
      {"general search", per_thread, {shortest, least_length, longest}, make_general_search},

      {"greedy ranges", per_range, {greedy}, make_greedy_ranges},
      {"windows", per_range, {shortest}, make_windows},
      {"digit windows", per_range, {shortest}, make_digit_windows},
      {"layers", per_range, {shortest, least_length}, make_layers},
      {"fewest first", per_range, {shortest, least_length}, make_fewest_first},
      {"sieve", per_range, {shortest}, make_sieve},
      {"listing", per_range, {shortest, least_length, longest, greedy}, make_listing},
      {"pile by pile", per_range, {shortest, least_length, longest}, make_pile_by_pile},
  }};
  return list;
}

}  // namespace stones::detail
