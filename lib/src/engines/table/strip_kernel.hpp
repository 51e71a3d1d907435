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

/// For one strip: cells[i] = min(cells[i], 1 + next[i - take]) over all `takes`, where impossible
/// plus one is impossible. Returns whether any cell changed.
struct RelaxStrip {
  template <std::size_t Bytes, class Cell>
  [[gnu::always_inline]] static bool run(Cell* cells, const Cell* next,
                                         std::span<const Pile> takes) {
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
        const Cells stepped = best[part] == impossible ? impossible : best[part] + 1;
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
