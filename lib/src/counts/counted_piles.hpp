#pragma once

#include <cstdint>
#include <span>

#include "runtime/block_cells.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// A view of ascending piles with their answers: a list, or for a long range a narrow cell for
/// each.
class CountedPiles {
 public:
  CountedPiles(std::span<const Match> listed) : listed_(listed) {}
  explicit CountedPiles(const Match& one) : listed_(&one, 1) {}
  CountedPiles(Pile /*first*/, std::span<const Match> listed) : listed_(listed) {}
  CountedPiles(Pile first, std::span<const std::uint32_t> cells) : first_(first), cells_(cells) {}

  [[nodiscard]] std::size_t size() const { return listed_.size() + cells_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  [[nodiscard]] Match operator[](std::size_t index) const {
    return cells_.empty() ? listed_[index]
                          : Match{first_ + index, BlockCells::decode(cells_[index])};
  }
  [[nodiscard]] Match back() const { return (*this)[size() - 1]; }

  [[nodiscard]] bool are_consecutive() const { return back().pile - (*this)[0].pile == size() - 1; }

  [[nodiscard]] CountedPiles slice(std::size_t offset, std::size_t count) const {
    if (cells_.empty()) return listed_.subspan(offset, count);
    return {first_ + offset, cells_.subspan(offset, count)};
  }
  [[nodiscard]] CountedPiles after(std::size_t count) const { return slice(count, size() - count); }

 private:
  std::span<const Match> listed_;
  Pile first_ = 0;
  std::span<const std::uint32_t> cells_;
};

}  // namespace stones::detail
