#pragma once

#include <algorithm>
#include <deque>
#include <memory_resource>
#include <utility>

#include "engines/table/strip_kernel.hpp"
#include "rules/terms.hpp"

namespace stones::detail {

/// Applies a whole span of takes in constant time per cell.
class SlidingMinimum {
 public:
  SlidingMinimum(Span takes, std::pmr::memory_resource* memory) : takes_(takes), rising_(memory) {}

  /// Relaxes the strip that starts at pile `first`. Every take is at least a strip long.
  template <class Cell>
  void relax(Pile first, Cell* cells, const Cell* next, Cell move) {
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
      cells[at] = std::min(cells[at], static_cast<Cell>(rising_.front().moves + move));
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

}  // namespace stones::detail
