#pragma once

#include <cstddef>
#include <span>

#include "engines/table/player_takes.hpp"
#include "rules/turns.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Measured: the bytes that one take relaxes in a step, and a cell's upkeep, counted in takes.
inline constexpr Steps table_bytes_per_step = 256;
inline constexpr Steps takes_for_upkeep = 64;

/// The next piles of a table: whole strips, from pile `first`.
template <class Cell>
struct Chunk {
  Pile first;
  std::size_t size;
  CellScale scale;
  /// Each player's cell for pile `first`. Every earlier pile that a take can leave lies before
  /// it, and so does a strip of impossible cells for the piles below 0.
  PerPlayer<Cell*> cells;
};

/// Fills a chunk by the recurrence f(p, n) = 1 + min f(p + 1, n - take), or with max for the
/// longest plays. Returns false if a count came too close to the impossible value for this cell
/// width. Cost: size * takes / vector lanes.
template <class Cell>
bool fill_chunk(const Chunk<Cell>& chunk, std::span<PlayerTakes> takes, Meter& meter);

}  // namespace stones::detail
