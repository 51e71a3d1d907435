#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/source.hpp"

namespace stones::app {

/// The value of --column: each part is a number from 1, or a header.
struct Column {
  std::string amounts;
  std::optional<std::string> supplies{};

  /// Reads "C" or "C:D". Throws InputError.
  static Column parse(std::string_view text);
};

/// Turns a table, as UTF-8, into a list of one column's cells, each on the line where its row was.
/// A file of one column passes through. For `moves`, a supply is joined to its amount, and whole
/// numbers that cannot be takes are left out. Reading it throws InputError for a missing cell.
Source select_column(Source text, const Column& column, bool moves, Note note);

}  // namespace stones::app
