#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>

#include "stones/block.hpp"

namespace stones::detail {

/// What a cell holds for a pile that cannot be emptied.
template <class Cell>
inline constexpr Cell impossible_cell = std::numeric_limits<Cell>::max();
template <>
inline constexpr Answer impossible_cell<Answer>{};

/// A kernel for run_widest().
struct LargestCell {
  template <std::size_t>
  [[gnu::always_inline]] static std::uint8_t run(std::span<const std::uint8_t> cells) {
    std::uint8_t largest = 0;
    for (const std::uint8_t cell : cells) largest = std::max(largest, cell);
    return largest;
  }
};

/// The library's own access to a Block, whose storage is not part of the API.
struct BlockCells {
  template <class Cell>
  static Block wrap(Pile first, const Cell* cells, std::size_t size) {
    return {first, std::span(cells, size)};
  }

  static const auto& of(const Block& block) { return block.cells_; }

  template <class Cell>
  static Answer decode(const Cell& cell) {
    return Block::decode(cell);
  }
};

}  // namespace stones::detail
