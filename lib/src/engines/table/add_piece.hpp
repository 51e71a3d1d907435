#pragma once

#include <algorithm>
#include <cassert>
#include <span>

#include "runtime/cpu.hpp"

namespace stones::detail {

/// What a cell holds for a total that no bag has. While weights stay below half of it in size, it
/// stays above them all, whatever a bag adds to it.
template <class Cell>
inline constexpr Cell empty_cell = Cell{1} << (8 * sizeof(Cell) - 2);

/// A kernel for run_widest(). It lets the bags in a row of least weights use one more piece, once.
/// So it makes each cell the better of itself and the one `take` before it plus `weight`, as they
/// were.
struct AddPiece {
  template <class Cells, class Cell>
  [[gnu::always_inline]] static void relax(Cell* cell, std::ptrdiff_t take, Cell weight) {
    Cells own;
    Cells option;
    load(own, cell);
    load(option, cell - take);
    option = static_cast<Cells>(option + weight);
    store(cell, option < own ? option : own);
  }

  template <std::size_t Bytes, class Cell>
  [[gnu::always_inline]] static void run(std::span<Cell> cells, std::ptrdiff_t take, Cell weight) {
    assert(weight < empty_cell<Cell> && -weight < empty_cell<Cell> / 2);
    Cell* low = cells.data() + std::max<std::ptrdiff_t>(take, 0);
    Cell* end = cells.data() + std::ssize(cells) + std::min<std::ptrdiff_t>(take, 0);
    if constexpr (sizeof(Cell) <= 8) {
      using Cells = Vector<Cell, Bytes>;
      constexpr std::ptrdiff_t lanes = Bytes / sizeof(Cell);
      if (take > 0) {
#pragma GCC unroll 4
        for (; end - low >= lanes; end -= lanes) relax<Cells>(end - lanes, take, weight);
      }
      for (; end - low >= lanes; low += lanes) relax<Cells>(low, take, weight);
    }
    while (low < end) relax<Cell>(take > 0 ? --end : low++, take, weight);
  }
};

}  // namespace stones::detail
