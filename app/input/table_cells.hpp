#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "arithmetic.hpp"
#include "input/cells.hpp"
#include "input/row_reader.hpp"

namespace stones::app {

/// The value of --column: each part is a number from 1, or a header.
struct Column {
  std::string amounts;
  std::optional<std::string> supplies{};
  std::string note{};  ///< What to say if the file turns out to be a table.

  /// Reads "C" or "C:D". Throws InputError.
  static Column parse(std::string_view text);
};

/// Finds the numbers of one column of a table. Its header, or else its first row, fixes the
/// separator.
class TableCells {
 public:
  /// For `is_moves`, whole numbers that cannot be takes are left out.
  TableCells(RowReader& rows, Note note, Column column, bool is_moves)
      : rows_(rows), note_(std::move(note)), column_(std::move(column)), is_moves_(is_moves) {}

  /// Goes past the titles and the header. Returns false if the file has one column, and so is a
  /// list.
  bool find_data();

  /// False at the end.
  bool next(Entry& entry);

 private:
  bool read_row();
  void split(char separator);
  bool starts_data();
  [[nodiscard]] bool is_comment();
  [[nodiscard]] std::string number_in(const std::string& column) const;
  [[noreturn]] void reject_header(const std::string& name) const;

  RowReader& rows_;
  Note note_;
  Column column_;
  bool is_moves_;
  std::vector<std::string> header_;
  char separator_ = ' ';
  std::vector<std::string> cells_;
  bool has_unread_row_ = false;

  Count rows_read_ = 0;
  detail::Wide sum_ = 0;
  std::string total_place_;  // That of the latest row, if it may be a spreadsheet's total.
  Count skipped_ = 0;
  std::string first_skipped_;
  bool has_noted_width_ = false;
};

}  // namespace stones::app
