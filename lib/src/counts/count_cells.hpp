#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "digits.hpp"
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
  void set_words(std::size_t at, std::span<const std::uint64_t> words);  ///< Exact, lowest first.
  void clear(std::size_t first, std::size_t size);

  void reverse();

  /// Copies `size` cells from `source` on to the earlier `target`.
  void move_down(std::size_t target, std::size_t source, std::size_t size);

  /// Adds `size` cells of `from`, starting at `source`, to those starting at `target`. It may be
  /// this row.
  void add(std::size_t target, CountCells& from, std::size_t source, std::size_t size,
           Order order = Order::rising);

  /// The same, falling, where each result is a count and so not negative.
  void subtract(std::size_t target, CountCells& from, std::size_t source, std::size_t size);
  void subtract(std::size_t target, std::size_t source, std::size_t size) {
    subtract(target, *this, source, size);
  }

  /// Adds the cells at `sources` to the one at `target`, and makes room for it.
  void add_up(std::size_t target, std::span<const std::size_t> sources);

  /// Multiplies the series in the first `size` cells by 1 / (1 - x^shift), and makes room.
  void divide_by_one_minus(std::size_t shift, std::size_t size);

  /// A new row of the cells first, first + stride, ... before `end`, and then zeros up to `size`.
  [[nodiscard]] CountCells sample(std::size_t first, std::size_t stride, std::size_t end,
                                  std::size_t size) const;

  void make_room() { make_room(0, size_); }
  void make_room(std::size_t first, std::size_t size);

  /// Widens the narrower of the two rows.
  void match_width(CountCells& other) {
    widen_to(other.width_);
    other.widen_to(width_);
  }

  /// If a cell fits a machine word, calls use(cells, modulus), where 0 stands for that of the word.
  /// Returns whether it did. The cells are only for load() and store().
  template <class Use>
  bool with_lanes(const Use& use) {
    const Count modulus = arithmetic_->modulus.value_or(0);
    if (width_ == 4) use(lanes<std::uint32_t>(), static_cast<std::uint32_t>(modulus));
    if (width_ == 8) use(lanes<std::uint64_t>(), modulus);
    return width_ <= 8;
  }

  template <class Lane>
  [[nodiscard]] Lane* lanes() {
    return reinterpret_cast<Lane*>(words_.data());
  }

  /// The count in decimal, which it writes into `room`.
  std::string_view spell(std::size_t at, std::string& room) const {
    if (width_ > 8) return spell_long(at, room);
    if (room.size() < 20) room.resize(20);
    return {room.data(), put_digits(room.data(), word_at(at))};
  }

 private:
  /// If a cell fits a word.
  [[nodiscard]] Count word_at(std::size_t at) const {
    return width_ == 8 ? words_[at] : words_[at / 2] >> at % 2 * 32 & 0xFFFFFFFF;
  }
  std::string_view spell_long(std::size_t at, std::string& room) const;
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
