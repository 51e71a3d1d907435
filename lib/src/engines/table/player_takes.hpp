#pragma once

#include <algorithm>
#include <deque>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include "engines/table/strip_kernel.hpp"
#include "rules/terms.hpp"
#include "runtime/block_cells.hpp"
#include "stones/move_set.hpp"

namespace stones::detail {

/// Applies a whole span of takes in constant time per cell.
class SlidingMinimum {
 public:
  SlidingMinimum(Span takes, std::pmr::memory_resource* memory) : takes_(takes), rising_(memory) {}

  /// Relaxes the strip that starts at pile `first`. Every take is at least a strip long.
  template <class Cell>
  void relax(Pile first, Cell* cells, const Cell* next) {
    if (first + strip_cells <= takes_.low) return;
    if (std::exchange(next_strip_, max_u64) != first) {
      // Work was stopped and has gone back, so it reads again what is within reach.
      rising_.clear();
      for (Pile take = std::min(takes_.high, first); take > takes_.low; --take) {
        admit(first - take, *(next - take));
      }
    }
    for (std::size_t at = takes_.low - std::min(takes_.low, first); at < strip_cells; ++at) {
      const Pile pile = first + at;
      admit(pile - takes_.low, *(next + at - takes_.low));
      if (!rising_.empty() && pile - rising_.front().pile > takes_.high) rising_.pop_front();
      if (rising_.empty()) continue;
      cells[at] = std::min(cells[at], static_cast<Cell>(rising_.front().moves + 1));
    }
    next_strip_ = first + strip_cells;
  }

 private:
  struct Candidate {
    Pile pile;
    Count moves;
  };

  template <class Cell>
  void admit(Pile pile, Cell moves) {
    if (moves == impossible_cell<Cell>) return;
    while (!rising_.empty() && rising_.back().moves >= moves) rising_.pop_back();
    rising_.push_back({pile, moves});
  }

  Span takes_;
  Pile next_strip_ = 0;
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
