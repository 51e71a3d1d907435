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
using Weight = std::int32_t;
inline constexpr Weight no_play = std::numeric_limits<Weight>::max();

/// A row of counts, each of the plays that have the least weight so far. It starts with no plays.
struct LightestCounts {
  /// Unless it `has_weights`, it is a plain row of counts and every weight must be 0.
  LightestCounts(const Arithmetic& arithmetic, std::size_t size, bool has_weights)
      : counts(arithmetic, size), weights(has_weights ? size : 0, no_play, &arithmetic.budget) {}

  /// Gives the cell the play of no moves.
  void start_at(std::size_t at) {
    counts.set(at, 1);
    if (!weights.empty()) weights[at] = 0;
  }

  /// Takes all plays out of the first `size` cells.
  void clear(std::size_t size) {
    counts.clear(0, size);
    std::fill_n(weights.begin(), size, no_play);
  }

  /// As CountCells::add(), with the plays of `from` heavier by `weight`.
  void add(std::size_t target, LightestCounts& from, std::size_t source, std::size_t size,
           Weight weight, CountCells::Order order = CountCells::Order::rising);

  CountCells counts;
  std::pmr::vector<Weight> weights;
};

}  // namespace stones::detail
