#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// How counts are kept, and what they are charged to.
struct Arithmetic {
  std::optional<Count> modulus;  ///< Without one, counts are exact.
  MemoryBudget& budget;
  Meter& meter;
};

/// A row of counts, which starts as zeros. Counting needs only sums, so rows are added whole:
/// residues in vector lanes, and exact counts by GMP, as one long number whose cells never carry
/// into each other.
///
/// That holds while each exact count stays below 2^32 times the largest that the row had at the
/// last make_room(). Without GMP, make_room() throws LimitError if a count is above 2^95.
class CountCells {
 public:
  /// Which end a sum of overlapping cells starts from. Rising, a cell sees the new values below it.
  enum class Order { rising, falling };

  CountCells(const Arithmetic& arithmetic, std::size_t size);

  /// One cell that holds `count`.
  static CountCells of(const Arithmetic& arithmetic, Count count);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Arithmetic& arithmetic() const { return *arithmetic_; }

  /// For a row that outlives the call that made it. The modulus and the budget stay the same.
  void move_to(const Arithmetic& arithmetic) { arithmetic_ = &arithmetic; }

  void set(std::size_t at, Count count);
  void clear(std::size_t first, std::size_t size);

  /// Adds `size` cells of `from`, starting at `source`, to those starting at `target`. It may be
  /// this row, with source < target.
  void add(std::size_t target, CountCells& from, std::size_t source, std::size_t size,
           Order order = Order::rising);

  /// The same, falling, where each result is a count and so not negative.
  void subtract(std::size_t target, std::size_t source, std::size_t size);

  /// Adds the cells at `sources` to the one at `target`, and makes room for it.
  void add_up(std::size_t target, std::span<const std::size_t> sources);

  /// Multiplies the series in the first `size` cells by 1 / (1 - x^shift), and makes room.
  void divide_by_one_minus(std::size_t shift, std::size_t size);

  /// A new row of the cells first, first + stride, ... before `end`, and then zeros up to `size`.
  [[nodiscard]] CountCells sample(std::size_t first, std::size_t stride, std::size_t end,
                                  std::size_t size) const;

  void make_room() { make_room(0, size_); }

  /// The count in decimal, which it writes into `room`.
  std::string_view spell(std::size_t at, std::string& room) const;

 private:
  void make_room(std::size_t first, std::size_t size);
  void widen_to(std::size_t bytes);
  template <bool Subtract>
  void combine(std::size_t target, const CountCells& from, std::size_t source, std::size_t size,
               Order order);

  [[nodiscard]] std::byte* cell(std::size_t at) {
    return reinterpret_cast<std::byte*>(words_.data()) + at * width_;
  }
  [[nodiscard]] const std::byte* cell(std::size_t at) const {
    return reinterpret_cast<const std::byte*>(words_.data()) + at * width_;
  }

  const Arithmetic* arithmetic_;
  std::size_t size_;
  std::size_t width_;  // The bytes of a cell: 4 for a small modulus, and otherwise whole words.
  std::pmr::vector<std::uint64_t> words_;
};

}  // namespace stones::detail
