#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stones::app {

/// The cells of a row, without their quotes and the blanks around them.
struct Cells {
  /// As the separator of a list: any gap ends a cell, none is empty, and '#' starts a comment. A
  /// comma or a no-break space that may group a number's digits stays in its cell.
  static constexpr char any_gap = '\0';

  /// The same, but every comma separates.
  static constexpr char any_gap_or_comma = '\1';

  /// A space as the `separator` stands for any run of them. As in RFC 4180, a quote opens only at
  /// the start of a cell.
  Cells(std::string_view row, char separator);
  Cells() = default;

  std::vector<std::string> texts;
  std::string marks;  ///< Of a list: its tabs, semicolons and commas outside quotes.
  bool has_open_quote = false;
  bool has_comment = false;
};

/// Where a number stands in a file.
struct Entry {
  std::string amount;
  std::string supply{};  ///< With a colon before it; empty if it has none.
};

}  // namespace stones::app
