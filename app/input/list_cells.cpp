#include "input/list_cells.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "input/cell_shapes.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::quote;

bool is_gap(char c) { return c == ',' || c == ' ' || (c & 0x80) != 0; }

/// `one` is the text as one number, if it is more than its digits joined.
std::string two_readings(const std::string& text, std::string one = "") {
  std::string apart;
  for (const char c : text) {
    apart += !is_gap(c) ? std::string(1, c) : apart.ends_with(' ') ? "" : " and ";
  }
  if (one.empty()) std::remove_copy_if(text.begin(), text.end(), std::back_inserter(one), is_gap);
  return fmt::format(
      "{} is ambiguous: it could be one number, {}, or separate numbers, {}; write the digits "
      "together, or put each "
      "number on its own line",
      quote(text), detail::escape(one, 30), detail::escape(apart, 40));
}

}  // namespace

bool ListCells::next(Entry& entry) {
  if (next_ == cells_.texts.size() && !read_row()) return false;
  std::string& cell = cells_.texts[next_++];
  if (cell.size() > max_token_bytes) {
    rows_.reject(quote(cell) + " is longer than 4096 bytes; separate numbers by spaces or lines");
  }
  if (cells_.has_open_quote && next_ == cells_.texts.size()) {
    rows_.reject(quote(cell) + " has no closing quote");
  }
  const bool is_grouped =
      std::any_of(cell.begin(), cell.end(), [](char c) { return c != ' ' && is_gap(c); });
  if (is_grouped && detail::is_digit(cell[0]) && detail::is_digit(cell.back())) {
    rows_.reject(two_readings(cell));
  }
  const std::size_t colon = options_.is_moves ? cell.find(':') : std::string::npos;
  entry.supply = colon == std::string::npos ? "" : cell.substr(colon);
  cell.resize(std::min(colon, cell.size()));
  entry.amount = std::move(cell);
  return true;
}

/// The first line of several numbers waits for the second, until it is known not to be a table's.
bool ListCells::read_row() {
  next_ = 0;
  if (!(std::exchange(options_.has_titles, false) ? skip_titles() : read_cells())) return false;
  if (!options_.may_be_table || rows_.is_cut() || cells_.has_open_quote) return true;
  std::vector<std::string> first = std::exchange(cells_.texts, {});
  const auto is_plain = [](const std::string& cell) { return detail::is_digit(cell[0]); };
  if (!std::all_of(first.begin(), first.end(), is_plain) || !read_cells()) cells_ = {};
  cells_.texts.insert(cells_.texts.begin(), first.begin(), first.end());
  return true;
}

/// Goes to the next line, or piece of one, that has a cell.
bool ListCells::read_cells() {
  for (cells_ = {}; cells_.texts.empty();) {
    const bool goes_on = rows_.is_cut() && !is_in_row_;
    if (!std::exchange(is_in_row_, false) && !rows_.next()) return false;
    cells_ = Cells(rows_.row(), options_.is_moves ? Cells::any_gap_or_comma : Cells::any_gap);
    while (cells_.has_comment && rows_.is_cut()) rows_.next();
    if (!goes_on) shape_ = {};
    shape_ = {shape_.cells + cells_.marks.size(), shape_.filled + cells_.texts.size()};
    if (shape_.filled == 0 || rows_.is_cut()) continue;
    if (!goes_on) check_for_one_number(rows_read_ == 0);
    ++rows_read_;
    is_one_column_ &= shape_.filled == 1;
    if (options_.may_be_table) refuse_if_table();
  }
  return true;
}

bool ListCells::skip_titles() {
  std::string place;
  std::string first_title;
  std::size_t lines = 0;
  for (std::size_t bytes = 0;
       bytes <= 1 << 20 && (std::exchange(is_in_row_, false) || rows_.next());) {
    const Cells cells(rows_.row(), Cells::any_gap_or_comma);
    while (cells.has_comment && cells.texts.empty() && rows_.is_cut()) rows_.next();
    if (cells.texts.empty()) continue;
    const std::size_t start = rows_.row().find_first_not_of(" \t,;");
    const std::string title = rows_.row().substr(start);
    is_in_row_ = detail::is_digit(cells.texts[0][0]) || !is_title(title.substr(0, 256));
    if (is_in_row_) {
      const std::string count = lines > 1 ? fmt::format(" ({} lines in all)", lines) : "";
      if (lines > 0) note_(fmt::format("{}skipped the title {}{}", place, first_title, count));
      return read_cells();
    }
    if (title.find('\0') != std::string::npos) {
      rows_.reject(quote(title) + " is not text; save it as UTF-8, or UTF-16 with a BOM");
    }
    while (rows_.is_cut()) rows_.extend();
    // A header names its last column; a caption that a spreadsheet has padded does not.
    const auto marks = [](std::string_view text) {
      return static_cast<Count>(std::count_if(
          text.begin(), text.end(), [](char c) { return c == ',' || c == ';' || c == '\t'; }));
    };
    above_ =
        marks({&title.back(), 1}) > 0 ? Shape{} : Shape{marks(rows_.row()) + 1, marks(title) + 1};
    bytes += rows_.row().size();
    if (lines++ > 0) continue;
    place = rows_.where();
    first_title = quote(title);
  }
  if (lines == 0) return false;
  throw InputError(place + first_title + " is not a number, and no line with a number follows");
}

/// Two lines of one shape are rows, even if one has an empty cell.
void ListCells::refuse_if_table() {
  const bool is_second = rows_read_ == 2;
  const Count filled = std::max(above_.filled, shape_.filled);
  const bool by_numbers = is_second && above_.filled == shape_.filled;
  if (filled > 1 && (by_numbers || (above_.cells == shape_.cells && shape_.cells > 1))) {
    rows_.reject(fmt::format(
        "this is a table of {} columns, not a list; choose one with --column, as in --column 2",
        by_numbers ? filled : shape_.cells));
  }
  if (is_second && shape_.filled == 1 && !doubt_.empty()) note_(doubt_);
  above_ = shape_;
  options_.may_be_table = !is_second && (shape_.filled > 1 || shape_.cells > 1);
  if (!options_.may_be_table) doubt_.clear();
}

/// A line such as "1 000" or "37,5" is one number to some and two to others. Zeros give it away,
/// and so does its standing in a column of single numbers.
void ListCells::check_for_one_number(bool is_first) {
  const std::string line(
      detail::trim(std::string_view(rows_.row()).substr(0, rows_.row().find('#'))));
  const std::string one = line.size() < 40 ? as_one_number(line) : "";
  if (one.empty()) return;
  const bool is_in_column = is_list_ && !is_first && is_one_column_;
  const std::size_t zero = std::min(line.find(" 0"), line.find(",0"));
  const bool has_zeros = zero != std::string::npos && zero + 2 < line.size();
  // The first two lines may be rows, which have a refusal of their own.
  const bool may_be_row = options_.may_be_table && !is_first && above_.cells > 1;
  if (!options_.is_moves && !may_be_row && (has_zeros || is_in_column)) {
    rows_.reject(two_readings(line, one));
  }
  const std::string doubt =
      rows_.where() + "read " + quote(line) + " as separate numbers, and not as " + one;
  if (is_first && is_list_) doubt_ = doubt;
  if (is_in_column && !may_be_row && !std::exchange(has_noted_splitting_, true)) note_(doubt);
}

}  // namespace stones::app
