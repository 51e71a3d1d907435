#pragma once

#include "input/cells.hpp"
#include "input/row_reader.hpp"

namespace stones::app {

/// Finds the numbers of a list, which may have any number on a line. It skips leading titles, and
/// refuses a table.
class ListCells {
 public:
  struct Options {
    bool has_titles;
    bool may_be_table;
    bool is_moves;  ///< Then a comma always separates, and ":N" gives a supply.
  };

  /// If `is_in_row`, it starts with the row that the reader is at.
  ListCells(RowReader& rows, Note note, Options options, bool is_in_row = false)
      : rows_(rows), note_(std::move(note)), options_(options), is_in_row_(is_in_row) {}

  /// False at the end.
  bool next(Entry& entry);

  /// Whether the next row may be read without it, if that is one plain number.
  [[nodiscard]] bool is_between_rows() const {
    return next_ == cells_.texts.size() && !options_.may_be_table && doubt_.empty();
  }

 private:
  /// A line's shape, which tells a table from a list.
  struct Shape {
    Count cells = 1;
    Count filled = 0;
  };

  bool read_row();
  bool read_cells();
  bool skip_titles();
  void refuse_if_table();
  void check_for_one_number(bool is_first);

  RowReader& rows_;
  Note note_;
  Options options_;
  bool is_list_ = options_.may_be_table;  // And no test, whose count may share a line.
  bool is_in_row_;
  Cells cells_;
  std::size_t next_ = 0;

  Shape shape_;
  Shape above_;  // The header's, and then the first row's.
  Count rows_read_ = 0;
  bool is_one_column_ = true;
  bool has_noted_splitting_ = false;
  std::string doubt_;  // About the first line, if it may be one number.
};

}  // namespace stones::app
