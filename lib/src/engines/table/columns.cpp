#include "engines/table/columns.hpp"

#include <algorithm>
#include <cstring>

#include "stones/errors.hpp"

namespace stones::detail {

Columns::Columns(std::size_t players, std::size_t width, std::size_t capacity, MemoryBudget& budget)
    : width_(width), capacity_(capacity) {
  for (std::size_t player = 0; player < players; ++player) {
    // The piles below 0, which no play reaches.
    GrowingBuffer& buffer = buffers_.emplace_back(budget);
    buffer.grow_to(strip_cells * width);
    std::memset(buffer.data(), 0xFF, strip_cells * width);
  }
}

void Columns::append(std::size_t size, Pile history) {
  const std::size_t stored = end_ - begin_;
  if (stored + size > capacity_) {
    if (history >= stored || history + size > capacity_) {
      throw LimitError(LimitError::Cause::memory, "the table needs more memory than the limit");
    }
    for (const GrowingBuffer& buffer : buffers_) {
      std::byte* const cells = static_cast<std::byte*>(buffer.data()) + strip_cells * width_;
      std::memmove(cells, cells + (stored - history) * width_, history * width_);
    }
    begin_ = end_ - history;
  }
  const std::size_t needed = end_ - begin_ + size;
  if (needed > allocated_) {
    const std::size_t wanted = std::min(capacity_, needed + needed / 4);
    for (GrowingBuffer& buffer : buffers_) buffer.grow_to((strip_cells + wanted) * width_);
    allocated_ = wanted;
  }
  end_ += size;
}

}  // namespace stones::detail
