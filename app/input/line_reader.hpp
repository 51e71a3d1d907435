#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/scanner.hpp"

namespace stones::app {

/// The lines of a text, however they end, in constant memory.
class LineReader {
 public:
  /// A longer line comes in pieces, which end between two numbers where they can.
  static constexpr std::size_t piece_bytes = 1 << 16;

  explicit LineReader(Source text) : text_(std::move(text)) {}

  /// Goes to the next line or piece; false at the end. It never waits beyond the end of a line.
  bool next();

  /// Adds what follows to the row, which then keeps its first line's number; false at the end.
  bool extend();

  [[nodiscard]] const std::string& row() const { return row_; }
  [[nodiscard]] Count line() const { return line_; }
  [[nodiscard]] bool is_cut() const { return is_cut_; }

  /// The fast path, between rows: appends the lines at hand that are a few plain digits, until
  /// there are `size`.
  void take_plain_lines(std::vector<Pile>& numbers, std::size_t size);

  /// Takes a line in the contest's exact layout. It mixes with no other way of reading.
  std::optional<Pile> take_strict_line();

  /// The start of a message about the row: "FILE, line N: ".
  [[nodiscard]] std::string where() const { return where(line_); }
  [[nodiscard]] std::string where(Count line) const;
  [[noreturn]] void reject(const std::string& why) const;

 private:
  bool append_line();

  Scanner text_;
  std::string row_;
  Count line_ = 1;
  Count next_line_ = 1;
  bool is_cut_ = false;
  bool after_return_ = false;
};

}  // namespace stones::app
