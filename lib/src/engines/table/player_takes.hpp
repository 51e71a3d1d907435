#pragma once

#include <algorithm>
#include <deque>
#include <memory_resource>
#include <span>
#include <vector>

#include "engines/table/strip_kernel.hpp"
#include "rules/terms.hpp"
#include "runtime/block_cells.hpp"
#include "stones/move_set.hpp"

namespace stones::detail {

/// From this length on, a span of takes is cheaper as one sliding minimum.
inline constexpr Pile long_span = 128;

/// Applies a whole span of takes in constant time per cell. It must see every pile, in order.
class SlidingMinimum {
 public:
  SlidingMinimum(Span takes, std::pmr::memory_resource* memory) : takes_(takes), rising_(memory) {}

  /// Relaxes the strip that starts at pile `first`. Every take is at least a strip long.
  template <class Cell>
  void relax(Pile first, Cell* cells, const Cell* next) {
    if (first + strip_cells <= takes_.low) return;
    for (std::size_t at = takes_.low - std::min(takes_.low, first); at < strip_cells; ++at) {
      const Pile pile = first + at;
      const Cell entering = *(next + at - takes_.low);
      if (entering != impossible_cell<Cell>) {
        while (!rising_.empty() && rising_.back().moves >= entering) rising_.pop_back();
        rising_.push_back({pile - takes_.low, entering});
      }
      if (!rising_.empty() && pile - rising_.front().pile > takes_.high) rising_.pop_front();
      if (rising_.empty()) continue;
      cells[at] = std::min(cells[at], static_cast<Cell>(rising_.front().moves + 1));
    }
  }

 private:
  struct Candidate {
    Pile pile;
    Count moves;
  };

  Span takes_;
  std::pmr::deque<Candidate> rising_;
};

/// One player's takes in the form that the table uses, expanded only as far as it has got.
class PlayerTakes {
 public:
  PlayerTakes(MoveSet set, std::pmr::memory_resource* memory)
      : set_(std::move(set)), singles_(memory) {}

  /// Makes every take up to `limit` known.
  void expand_to(Pile limit);

  /// The takes from `low` to just below `end` that no sliding minimum covers, ascending.
  [[nodiscard]] std::span<const Pile> singles(Pile low, Pile end) const;

  [[nodiscard]] std::vector<SlidingMinimum>& spans() { return spans_; }

 private:
  MoveSet set_;
  Pile expanded_ = 0;
  std::pmr::vector<Pile> singles_;
  std::vector<SlidingMinimum> spans_;
};

}  // namespace stones::detail
