#pragma once

#include <span>
#include <vector>

#include "counts/count_method.hpp"
#include "counts/lightest_counts.hpp"

// The textbook's two tables. They count the lightest plays of all piles from 0 in one pass. No
// weight may reach 2^30 in size.
namespace stones::detail {

/// The takes low..high, which have the same weight and supply.
struct WeighedSpan {
  Pile low;
  Pile high;
  Weight weight;
  Count supply;
};

/// A player's takes up to the last pile. They ascend, and a take that comes twice is two parts.
using WeighedTakes = std::pmr::vector<WeighedSpan>;

/// Each player's, with the weights that make the task's plays the lightest.
std::vector<WeighedTakes> weigh_takes(const CountTask& task);

/// Lets one player add any of these takes, whatever their order, to the plays in the row. No cell
/// from `size` on has one yet. Cost: cells * takes / vector lanes.
void add_takes(LightestCounts& row, std::size_t size, const WeighedTakes& takes);

/// The ordered plays of these piles, where no supply binds. Cost: likewise.
CountCells count_sequences(std::span<const WeighedTakes> players, CountedPiles piles,
                           const Arithmetic& arithmetic);

/// The same for all piles up to `last`.
CountCells count_sequences(std::span<const WeighedTakes> players, Pile last,
                           const Arithmetic& arithmetic);

}  // namespace stones::detail
