#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "arithmetic.hpp"
#include "runtime/block_cells.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// A view of ascending piles with their answers: a list, or for a long range a narrow cell for
/// each.
class CountedPiles {
 public:
  CountedPiles(std::span<const Match> listed) : listed_(listed) {}
  explicit CountedPiles(const Match& one, bool is_negative = false)
      : listed_(&one, 1), is_negative_(is_negative) {}
  CountedPiles(Pile /*first*/, std::span<const Match> listed) : listed_(listed) {}
  CountedPiles(Pile first, std::span<const std::uint32_t> cells) : first_(first), cells_(cells) {}

  [[nodiscard]] std::size_t size() const { return listed_.size() + cells_.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  [[nodiscard]] Match operator[](std::size_t index) const {
    return cells_.empty() ? listed_[index]
                          : Match{first_ + index, BlockCells::decode(cells_[index])};
  }

  /// A single pile may stand for its opposite.
  [[nodiscard]] Signed total(std::size_t index) const {
    return is_negative_ ? -Signed{listed_[0].pile} : (*this)[index].pile;
  }
  [[nodiscard]] Match back() const { return (*this)[size() - 1]; }

  [[nodiscard]] bool are_consecutive() const { return back().pile - (*this)[0].pile == size() - 1; }

  /// The least and the greatest answer; 2^64-1 and 0 if no pile has one.
  [[nodiscard]] std::pair<Count, Count> answer_bounds() const {
    // Adding 1 wraps an impossible cell round to 0, which is below every other.
    std::uint32_t least_cell = impossible_cell<std::uint32_t>;
    std::uint32_t above_most = 0;
    for (const std::uint32_t cell : cells_) {
      least_cell = std::min(least_cell, cell);
      above_most = std::max(above_most, cell + 1);
    }
    if (above_most > 0) return {least_cell, above_most - 1};
    std::pair<Count, Count> bounds{max_u64, 0};
    for (const auto& [pile, moves] : listed_) {
      if (moves) bounds = {std::min(bounds.first, *moves), std::max(bounds.second, *moves)};
    }
    return bounds;
  }

  [[nodiscard]] CountedPiles slice(std::size_t offset, std::size_t count) const {
    if (cells_.empty()) return listed_.subspan(offset, count);
    return {first_ + offset, cells_.subspan(offset, count)};
  }
  [[nodiscard]] CountedPiles after(std::size_t count) const { return slice(count, size() - count); }

 private:
  std::span<const Match> listed_;
  bool is_negative_ = false;
  Pile first_ = 0;
  std::span<const std::uint32_t> cells_;
};

}  // namespace stones::detail
