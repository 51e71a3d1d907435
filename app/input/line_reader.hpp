#pragma once

#include <string>
#include <vector>

#include "input/source.hpp"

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

  [[nodiscard]] std::string where() const { return text_.where(line_); }
  [[nodiscard]] std::string where(Count line) const { return text_.where(line); }
  [[noreturn]] void reject(const std::string& why) const;

 private:
  /// Waits for bytes if none is at hand; false at the end.
  bool has_byte();
  bool append_line();

  Source text_;
  std::vector<char> buffer_ = std::vector<char>(1 << 14);
  std::string_view unread_;
  std::string row_;
  Count line_ = 1;
  Count next_line_ = 1;
  bool is_cut_ = false;
  bool after_return_ = false;
  bool has_ended_ = false;
};

}  // namespace stones::app
