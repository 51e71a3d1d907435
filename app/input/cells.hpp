#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stones::app {

/// The cells of a row, without their quotes and the blanks around them.
struct Cells {
  /// Besides a table's tab, semicolon or comma, the separator may be one of these.
  static constexpr char spaces = ' ';    ///< Any run of them.
  static constexpr char nothing = '\r';  ///< The row is one cell.
  static constexpr char any_gap = '\0';  ///< As in a list. A comma between digits stays.

  /// As in RFC 4180, a quote opens only at the start of a cell.
  Cells(std::string_view row, char separator);

  std::vector<std::string> texts;
  std::vector<bool> is_quoted;
  std::string_view comment;  ///< The end of the row, where gaps separate.
  bool has_open_quote = false;
};

/// Whether a cell is words for a reader: not a number however spelled, a missing value or a
/// spreadsheet's error. Only such cells are ever skipped, as a title or a header.
bool is_words(std::string_view cell);

}  // namespace stones::app
