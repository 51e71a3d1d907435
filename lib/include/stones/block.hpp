#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <variant>

#include "stones/errors.hpp"
#include "stones/types.hpp"

namespace stones {

namespace detail {
struct BlockCells;
}

/// A view of the answers for one or more consecutive piles, stored in cells as narrow as a byte.
/// It is valid during the callback that receives it, and any number of threads may read it.
class Block {
 public:
  [[nodiscard]] Pile first() const noexcept { return first_; }
  [[nodiscard]] Pile last() const noexcept { return first_ + (size_ - 1); }
  [[nodiscard]] std::size_t size() const noexcept { return size_; }

  /// The `count` piles from first() + offset.
  /// Throws InputError unless count >= 1 and they all lie in this block. Cost: constant.
  [[nodiscard]] Block slice(std::size_t offset, std::size_t count) const {
    if (count == 0 || offset > size_ || count > size_ - offset) {
      throw InputError("a slice must lie within its block");
    }
    return std::visit(
        [&](auto cells) { return Block(first_ + offset, cells.subspan(offset, count)); }, cells_);
  }

  /// Calls visit(Pile, Answer) for each pile, in order. Cost: one tight loop over the cells.
  template <class Visit>
  void for_each(Visit&& visit) const {
    std::visit(
        [&](auto cells) {
          Pile pile = first_;
          for (const auto& cell : cells) visit(pile++, decode(cell));
        },
        cells_);
  }

 private:
  friend struct detail::BlockCells;

  template <class Cell>
  Block(Pile first, std::span<const Cell> cells)
      : first_(first), size_(cells.size()), cells_(cells) {}

  // Engines widen their cells before any count reaches the largest value.
  template <class Cell>
  static Answer decode(Cell cell) {
    return cell == std::numeric_limits<Cell>::max() ? Answer{} : Answer{cell};
  }
  static Answer decode(const Answer& cell) { return cell; }

  Pile first_;
  std::size_t size_;
  std::variant<std::span<const std::uint8_t>, std::span<const std::uint16_t>,
               std::span<const std::uint32_t>, std::span<const Answer>>
      cells_;
};

}  // namespace stones
