#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "engines/table/strip_kernel.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Applies the takes low, low + step, ... without end, in constant time per cell. They leave a pile
/// every rest of one residue up to pile - low, so it keeps the least cell of each residue so far.
class RunningMinimum {
 public:
  /// `low` is at least a strip.
  RunningMinimum(Pile low, Pile step, std::pmr::memory_resource* memory)
      : low_(low), step_(step), least_(memory) {}

  /// Relaxes the strip that starts at pile `first`. The table must hold every pile before it.
  template <class Cell>
  void relax(Pile first, Cell* cells, const Cell* next, Cell move, Meter& meter) {
    if (first + strip_cells <= low_) return;
    const Pile first_rest = subtract_to_zero(first, low_);
    if (least_.empty() || rests_seen_ > first_rest) {
      // It starts, or work was stopped and has gone back.
      least_.assign(step_, impossible_cell<Cell>);
      rests_seen_ = 0;
    }
    const Cell* const rests = next - first;
    while (rests_seen_ < first_rest) {
      admit(rests, std::min(first_rest, rests_seen_ + strip_cells), [](Pile, Cell) {});
      meter.tick(strip_cells / 8);
    }
    admit(rests, first + strip_cells - low_,
          [cells, move, shift = low_ - first](Pile rest, Cell least) {
            const auto moves =
                static_cast<Cell>(least + (least != impossible_cell<Cell> ? move : 0));
            cells[rest + shift] = std::min(cells[rest + shift], moves);
          });
    meter.tick(strip_cells / 4);
  }

 private:
  /// Takes in the rests before `end`, and calls use(rest, the least cell of its residue) for each.
  template <class Cell, class Use>
  void admit(const Cell* rests, Pile end, const Use use) {
    const Pile step = step_;
    for (Pile rest = rests_seen_, residue = rest % step; rest < end; residue = 0) {
      std::uint32_t* const least = &least_[residue];
      const Pile size = std::min(end - rest, step - residue);
      for (Pile at = 0; at < size; ++at) {
        least[at] = std::min<std::uint32_t>(least[at], rests[rest + at]);
        use(rest + at, static_cast<Cell>(least[at]));
      }
      rest += size;
    }
    rests_seen_ = end;
  }

  Pile low_;
  Pile step_;
  Pile rests_seen_ = 0;
  std::pmr::vector<std::uint32_t> least_;  // By residue.
};

}  // namespace stones::detail
