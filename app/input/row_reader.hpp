#pragma once

#include <deque>

#include "input/cells.hpp"
#include "input/layout.hpp"
#include "input/line_reader.hpp"

namespace stones::app {

/// Where an amount stands in a file.
struct Entry {
  std::string amount;
  std::optional<std::string> supply;
  Count line;
  bool looks_like_total = false;  ///< By the rest of its row.
  std::optional<std::string> cost{};
  std::string label{};
};

/// Finds the amounts in the rows of a file: one column of a table, or all of a list. It goes past
/// titles and comments, and refuses whatever may be data and would be lost or split.
class RowReader {
 public:
  RowReader(LineReader& lines, Layout layout) : lines_(lines), layout_(std::move(layout)) {}

  /// Appends those of the next row; false at the end.
  bool read(std::deque<Entry>& entries);

  /// How far a later row may be sought, to tell how an earlier one is meant.
  static constexpr std::size_t most_rows_ahead = 20'000;

  /// Whether it takes a later row to tell how the first is meant.
  [[nodiscard]] bool is_undecided() const {
    return (rows_ == 1 && needs_second_row_) || may_be_one_column_;
  }
  [[nodiscard]] char separator() const { return separator_; }

 private:
  /// What tells a table from a list.
  struct Shape {
    Count delimiters = 0;
    Count numbers = 0;
  };

  std::vector<std::string> split(char separator);
  void require_no_label() const;
  bool skips_title();
  bool finds_header();
  bool finds_column();
  void require_clear_first_row(std::size_t index);
  void add_row(std::deque<Entry>& entries);
  void require_aligned(const std::vector<std::string>& cells, std::size_t index);
  [[nodiscard]] std::string cell_in(const std::vector<std::string>& cells,
                                    const std::string& column) const;
  void add_list(std::deque<Entry>& entries, bool goes_on);
  void require_list(std::string_view line);
  [[noreturn]] void reject_titles() const;

  LineReader& lines_;
  Layout layout_;
  std::string separators_ = "\t;,";  // Those that a table may have, in the order of their rank.
  char separator_ = Cells::any_gap;
  Count rows_ = 0;
  bool needs_second_row_ = false;

  std::string title_;        // The latest.
  std::string first_title_;  // With its place.
  std::size_t title_bytes_ = 0;
  std::string doubt_;  // The error about a line with two readings, unless later ones settle it.

  std::vector<std::string> header_;
  std::size_t first_width_ = 0;
  bool has_bare_row_ = false;
  bool may_be_one_column_ = false;
  bool is_uneven_ = false;

  Shape shape_;
  Shape above_;
  bool has_several_on_a_line_ = false;
};

}  // namespace stones::app
