#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <vector>

#include "counts/count_cells.hpp"

namespace stones::detail {

/// The total weight of a play. Only the lightest plays of a pile are counted: where a move weighs 1
/// those are the shortest, with -1 the longest, and with 0 all.
using Rank = std::int32_t;
inline constexpr Rank no_play = std::numeric_limits<Rank>::max();

/// A row of counts, each of the plays that have the least rank so far. It starts with no plays.
struct RankedCounts {
  /// Unless it `has_ranks`, it is a plain row of counts and every weight must be 0.
  RankedCounts(const Arithmetic& arithmetic, std::size_t size, bool has_ranks)
      : counts(arithmetic, size), ranks(has_ranks ? size : 0, no_play, &arithmetic.budget) {}

  /// Gives the cell the play of no moves.
  void start_at(std::size_t at) {
    counts.set(at, 1);
    if (!ranks.empty()) ranks[at] = 0;
  }

  /// Takes all plays out of the first `size` cells.
  void clear(std::size_t size) {
    counts.clear(0, size);
    std::fill_n(ranks.begin(), size, no_play);
  }

  /// As CountCells::add(), with the plays of `from` heavier by `weight`.
  void add(std::size_t target, RankedCounts& from, std::size_t source, std::size_t size,
           Rank weight, CountCells::Order order = CountCells::Order::rising);

  CountCells counts;
  std::pmr::vector<Rank> ranks;
};

}  // namespace stones::detail
