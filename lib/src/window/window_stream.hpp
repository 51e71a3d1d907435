#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "rules/power_game.hpp"
#include "stones/block.hpp"
#include "support/memory_budget.hpp"
#include "support/watch.hpp"

namespace stones::detail {

/// Covers a range with windows, computed on all threads and visited in order. When windows do not
/// fit in memory it uses fewer threads, then smaller windows, and at last gives up.
class WindowStream {
 public:
  WindowStream(const PowerGame& game, MemoryBudget& budget, unsigned threads)
      : game_(game), budget_(budget), threads_(threads) {}

  [[nodiscard]] bool serves(Pile first, Pile last) const;

  /// Whether windows from `first` on are faster than a table that has got that far.
  [[nodiscard]] bool beats_table(Pile first) const;

  /// Visits some windows from `first` on; returns the last pile visited, if any.
  std::optional<Pile> visit_from(Pile first, Pile last, Watch& watch,
                                 const std::function<void(const Block&)>& visit);

 private:
  [[nodiscard]] bool plays_are_short(Pile first) const;
  [[nodiscard]] std::size_t window_size(Pile first, Pile last) const;

  const PowerGame& game_;
  MemoryBudget& budget_;
  unsigned threads_;
  std::size_t max_size_ = 1 << 24;
  bool gave_up_ = false;
};

}  // namespace stones::detail
