#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "engines/common/range_engine.hpp"
#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {

/// A kernel for run_widest(). It writes the wanted piles of a block to `out`, and returns their
/// end. It costs little more than those do, whether they are few or most.
struct ListWantedCells {
  template <std::size_t, class Cell>
  [[gnu::always_inline]] static Match* run(std::span<const Cell> cells, Pile origin, Wanted wanted,
                                           Match* out) {
    for (std::size_t first = 0; first < cells.size(); first += 64) {
      // A length that the compiler knows makes the loop a few vector operations.
      std::uint64_t marks = cells.size() - first >= 64
                                ? mark(cells.subspan(first).template first<64>(), wanted)
                                : mark(cells.subspan(first), wanted);
      const auto list = [&, some = &cells[first], pile = origin + first](const auto& decode) {
        for (; marks != 0; marks &= marks - 1) {
          const auto at = static_cast<unsigned>(std::countr_zero(marks));
          *out++ = {pile + at, decode(some[at])};
        }
      };
      if (wanted.impossible) {
        list([](const Cell& cell) { return BlockCells::decode(cell); });
      } else {
        list([](const Cell& cell) { return Answer(cell); });
      }
    }
    return out;
  }

 private:
  template <class Cell, std::size_t Size>
  [[gnu::always_inline]] static std::uint64_t mark(std::span<const Cell, Size> cells,
                                                   const Wanted& wanted) {
    std::array<std::uint8_t, 64> flags{};
    if constexpr (std::is_same_v<Cell, Answer>) {
      for (std::size_t at = 0; at < cells.size(); ++at) flags[at] = wanted.holds(cells[at]);
    } else {
      constexpr Cell none = impossible_cell<Cell>;
      const auto least = static_cast<Cell>(std::min<Count>(wanted.least, none));
      const auto most = static_cast<Cell>(std::min<Count>(wanted.most, none - 1));
      const bool impossible = wanted.impossible;
      for (std::size_t at = 0; at < cells.size(); ++at) {
        const Cell cell = cells[at];
        flags[at] = ((cell >= least) & (cell <= most)) | ((cell == none) & impossible);
      }
    }
    return pack_flags(flags);
  }
};

}  // namespace stones::detail
