#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/line_reader.hpp"

namespace stones::app {

/// The cells of a row, without their quotes and the blanks around them. They point into the row.
struct Cells {
  /// Besides a table's tab, semicolon or comma, the separator may be one of these.
  static constexpr char spaces = ' ';    ///< Any run of them.
  static constexpr char nothing = '\r';  ///< The row is one cell.
  static constexpr char any_gap = '\0';  ///< As in a list. A comma between digits stays.

  Cells() = default;
  Cells(std::string_view row, char separator) { split(row, separator); }

  /// As in RFC 4180, a quote opens only at the start of a cell.
  void split(std::string_view row, char separator);

  /// Splits the reader's row, with the lines below where a quoted cell goes on there. False if the
  /// row has no end.
  bool read(LineReader& lines, char separator);

  [[nodiscard]] std::size_t size() const { return texts.size(); }

  /// Empty if the row has no such cell.
  [[nodiscard]] std::string_view at(std::size_t index) const {
    return index < size() ? texts[index] : "";
  }

  /// For a name: with one quote for each two, if the cell was quoted.
  [[nodiscard]] std::string unquoted(std::size_t index) const;

  std::vector<std::string_view> texts;
  std::vector<bool> is_quoted;
  std::string_view comment;  ///< The end of the row, where gaps separate.
  bool has_open_quote = false;
};

}  // namespace stones::app
