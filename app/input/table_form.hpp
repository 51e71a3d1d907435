#pragma once

#include "input/layout.hpp"
#include "input/line_reader.hpp"

namespace stones::app {

/// What the start of a table settles for all its rows.
struct TableForm {
  char separator;
  std::vector<std::string> header{};  ///< Empty if there is none.

  /// The place of a column, by its number or its name. Throws InputError if several have the name.
  [[nodiscard]] std::optional<std::size_t> index_of(const std::string& column) const;

  /// The message for a name that the header lacks.
  [[nodiscard]] std::string lacks(const std::string& column) const;
};

/// Finds the table that has the layout's column, and moves `lines` past its titles and its header.
/// Nothing if the file is a list of one column, or empty. Throws InputError if it cannot tell.
std::optional<TableForm> find_table(LineReader& lines, const Column& column, const Layout& layout);

/// One for each column of a table, as find_table() sees it: its header, or "" if it has none.
std::vector<std::string> column_names(Source bytes);

}  // namespace stones::app
