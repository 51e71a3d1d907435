#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "engines/table/strip_kernel.hpp"
#include "runtime/memory_budget.hpp"
#include "stones/types.hpp"

namespace stones::detail {

/// Calls `use` with a value of the cell type that is `width` bytes wide.
template <class Use>
[[gnu::always_inline]] inline auto with_cell_type(std::size_t width, const Use& use) {
  if (width == 1) return use(std::uint8_t{});
  if (width == 2) return use(std::uint16_t{});
  return use(std::uint32_t{});
}

/// The storage of a table: for each player, the cells of the piles from begin() to before end().
/// It grows to `capacity` cells, and then drops the oldest to make room.
class Columns {
 public:
  Columns(std::size_t players, std::size_t width, std::size_t capacity, MemoryBudget& budget);

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] Pile begin() const { return begin_; }
  [[nodiscard]] Pile end() const { return end_; }

  /// Adds `size` cells without values, keeping at least the `history` before them.
  /// Throws LimitError if they do not fit.
  void append(std::size_t size, Pile history);

  /// Drops the cells from `pile` on.
  void cut_back_to(Pile pile) { end_ = pile; }

  template <class Cell>
  [[nodiscard]] Cell* cell(std::size_t player, Pile pile) const {
    return static_cast<Cell*>(buffers_[player].data()) + strip_cells + (pile - begin_);
  }

 private:
  std::size_t width_;
  std::size_t capacity_;
  std::size_t allocated_ = 0;
  Pile begin_ = 0;
  Pile end_ = 0;
  std::deque<GrowingBuffer> buffers_;
};

}  // namespace stones::detail
