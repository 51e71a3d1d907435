#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <optional>

#include "input/number_reader.hpp"

namespace stones::app {

/// Reads a plain list of numbers, and refuses a table, whose index column would pass for piles:
/// a file whose first two lines hold the same count of numbers, two or more.
class ListReader {
 public:
  explicit ListReader(NumberReader& numbers) : numbers_(numbers) {}

  std::optional<Pile> next() { return is_holding() ? next_held() : numbers_.next(); }

  /// As Numbers::append_ready().
  void append_ready(std::vector<Pile>& numbers, std::size_t size) {
    if (!is_holding()) numbers_.append_ready(numbers, size);
  }

 private:
  [[nodiscard]] bool is_holding() const { return may_be_table_ || !held_.empty() || error_; }
  std::optional<Pile> next_held();
  bool hold_number();

  NumberReader& numbers_;
  bool may_be_table_ = true;
  std::uint64_t first_line_count_ = 0;
  std::uint64_t count_ = 0;
  std::deque<Pile> held_;
  std::exception_ptr error_;  // Waits until the numbers before it have been handed out.
};

}  // namespace stones::app
