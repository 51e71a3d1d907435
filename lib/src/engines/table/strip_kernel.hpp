#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"
#include "stones/types.hpp"

namespace stones::detail {

/// The table is filled this many cells at a time.
inline constexpr std::size_t strip_cells = 256;

/// What a cell holds for so many moves. The better cell is always the lesser: for the shortest
/// plays cells count up from 0, and for the longest they count down from just below impossible.
struct CellScale {
  bool counts_down;

  template <class Cell>
  [[nodiscard]] Cell no_moves() const {
    return counts_down ? impossible_cell<Cell> - 1 : 0;
  }

  /// What a move adds to a cell.
  template <class Cell>
  [[nodiscard]] Cell one_move() const {
    return static_cast<Cell>(counts_down ? -1 : 1);
  }

  /// For a cell that is not impossible.
  template <class Cell>
  [[nodiscard]] Cell moves_of(Cell cell) const {
    return counts_down ? static_cast<Cell>(no_moves<Cell>() - cell) : cell;
  }
};

/// For one strip: cells[i] = min(cells[i], next[i - take] + move) over all `takes`, where
/// impossible stays impossible. Returns whether any cell changed.
struct RelaxStrip {
  template <std::size_t Bytes, class Cell>
  [[gnu::always_inline]] static bool run(Cell* cells, const Cell* next, std::span<const Pile> takes,
                                         Cell move) {
    using Cells = Vector<Cell, Bytes>;
    constexpr std::size_t lanes = Bytes / sizeof(Cell);
    constexpr std::size_t registers = 8;
    const Cells impossible = Cells{} + impossible_cell<Cell>;
    Cells changes{};
    for (std::size_t at = 0; at < strip_cells; at += registers * lanes) {
      Cells best[registers];
      for (Cells& part : best) part = impossible;
      for (const Pile take : takes) {
        const Cell* const from = next + at - take;
#pragma GCC unroll 8
        for (std::size_t part = 0; part < registers; ++part) {
          Cells option;
          load(option, from + part * lanes);
          best[part] = option < best[part] ? option : best[part];
        }
      }
#pragma GCC unroll 8
      for (std::size_t part = 0; part < registers; ++part) {
        Cells before;
        load(before, cells + at + part * lanes);
        const Cells stepped = best[part] == impossible ? impossible : best[part] + move;
        const Cells after = stepped < before ? stepped : before;
        changes |= after ^ before;
        store(cells + at + part * lanes, after);
      }
    }
    std::array<std::uint64_t, Bytes / 8> words;
    load(words, &changes);
    return words != decltype(words){};
  }
};

}  // namespace stones::detail
