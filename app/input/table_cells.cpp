#include "input/table_cells.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "input/cell_shapes.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::quote;
using detail::trim;

constexpr std::size_t absent = std::string::npos;

std::size_t index_of(const std::string& column, const std::vector<std::string>& header) {
  if (const auto number = detail::plain_value(column)) return *number - 1;
  auto found = std::find(header.begin(), header.end(), column);
  const auto matches = [&](const std::string& cell) {
    return detail::ascii_lower(cell) == detail::ascii_lower(column);
  };
  if (found == header.end()) found = std::find_if(header.begin(), header.end(), matches);
  return found == header.end() ? absent : static_cast<std::size_t>(found - header.begin());
}

/// The first of the `choices` that the row has outside quotes; otherwise a space.
char separator_of(std::string row, std::string_view choices = "\t;,") {
  // To a list, these start a comment and a quote. A quote without a partner is text too.
  const bool has_lone_quote = choices.size() == 1 && std::count(row.begin(), row.end(), '"') == 1;
  std::replace_if(
      row.begin(), row.end(),
      [&](char c) { return c == '#' || c == '\'' || (c == '"' && has_lone_quote); }, 'x');
  const std::size_t first = choices.find_first_of(Cells(row, Cells::any_gap_or_comma).marks);
  return first == absent ? ' ' : choices[first];
}

/// A cell is one number. A spreadsheet may show it with a currency sign and spaces between its
/// thousands, and unless commas separate the cells, with a decimal comma.
std::string as_plain_number(std::string cell, char separator) {
  for (const std::string_view sign : {"$", "\u20AC", "\u00A3", "\u00A5"}) {
    if (cell.starts_with(sign)) {
      return as_plain_number(Cells(cell.substr(sign.size()), '\n').texts[0], separator);
    }
    if (cell.ends_with(sign)) {
      return as_plain_number(Cells(cell.substr(0, cell.size() - sign.size()), '\n').texts[0],
                             separator);
    }
  }
  const std::size_t comma = cell.find(',');
  if (separator != ',' && comma != absent && cell.find_first_of(",.", comma + 1) == absent) {
    if (comma > 4 && cell[comma - 4] == '.') std::erase(cell, '.');
    cell[cell.find(',')] = '.';
  }
  for (std::size_t at = 1; (at = cell.find(' ', at)) != absent; ++at) {
    if (detail::is_digit(cell[at - 1]) && detail::is_digit(cell[at + 1])) cell[at] = '\xA0';
  }
  return cell;
}

/// A whole number that is 0, negative, or above 2^64-1.
bool cannot_be_take(std::string_view cell) {
  const bool negative = cell.starts_with('-');
  cell.remove_prefix(negative ? 1 : 0);
  if (cell.empty() || !std::all_of(cell.begin(), cell.end(), detail::is_digit)) return false;
  return negative || detail::plain_value(cell).value_or(0) == 0;
}

}  // namespace

Column Column::parse(std::string_view text) {
  const auto checked = [&](std::string_view name) {
    if (!name.empty() && detail::plain_value(name) != 0) return std::string(name);
    throw InputError(quote(text) +
                     " is no column; give a number from 1 or a header, or two as in 1:2");
  };
  const std::size_t colon = text.find(':');
  if (colon == absent) return {checked(trim(text))};
  return {checked(trim(text.substr(0, colon))), checked(trim(text.substr(colon + 1)))};
}

/// Skips blank rows, and those that a '#' and a space make a comment.
bool TableCells::read_row() {
  while (rows_.next()) {
    const bool is_blank = rows_.row().find_first_not_of(" \t,;\"") == absent;
    if (!is_blank && !trim(rows_.row()).starts_with("# ")) return true;
    while (rows_.is_cut()) rows_.next();
  }
  return false;
}

void TableCells::split(char separator) {
  Cells cells(rows_.row(), separator);
  for (; rows_.is_cut() || (cells.has_open_quote && !trim(rows_.row()).starts_with('#'));
       cells = Cells(rows_.row(), separator)) {
    if (!rows_.extend()) rows_.reject(quote(trim(rows_.row())) + " has no closing quote");
  }
  cells_ = std::move(cells.texts);
}

/// Under a header, a row of its shape with a number in the column is data, whatever it starts with.
bool TableCells::is_comment() {
  const std::string_view row = trim(rows_.row());
  if (!row.starts_with('#') || is_spreadsheet_error(row.substr(0, row.find_first_of(" \t,;")))) {
    return false;
  }
  const std::size_t index = index_of(column_.amounts, header_);
  if (index >= cells_.size() || cells_[index].starts_with('#') || is_title(cells_[index])) {
    return true;
  }
  if (cells_.size() == header_.size()) return false;
  note_(rows_.where() + "skipped " + quote(row) +
        " as a comment; if it is data, put a header above");
  return true;
}

bool TableCells::find_data() {
  const bool by_number = detail::plain_value(column_.amounts).has_value();
  std::size_t title_bytes = 0;
  for (; title_bytes <= 1 << 20 && read_row(); title_bytes += rows_.row().size()) {
    if (starts_data()) {
      if (cells_.size() == 1 && header_.size() < 2) return false;
      if (!column_.note.empty()) note_(column_.note);
      return has_unread_row_ = true;
    }
    const bool is_title_row = !trim(rows_.row()).starts_with('#');
    if (by_number && title_bytes == 0 && is_title_row) {
      note_(rows_.where() + "skipped the title " + quote(rows_.row()));
    }
  }
  if (title_bytes == 0 || !header_.empty()) return true;
  if (!by_number) reject_header(column_.amounts);
  rows_.reject("no row has a number in column " + column_.amounts);
}

/// Looks at a row above the data, which may be the header.
bool TableCells::starts_data() {
  const bool by_number = detail::plain_value(column_.amounts).has_value();
  const bool is_marked = trim(rows_.row()).starts_with('#');
  if (header_.size() > 1 && separator_of(rows_.row(), {&separator_, 1}) != ' ') {
    split(separator_);
    if (cells_.size() == header_.size() && !is_comment()) return true;
  }
  split(separator_of(rows_.row()));  // A quoted cell may go on below, and the separator with it.
  const char separator = separator_of(rows_.row());
  split(separator);
  const std::size_t index = index_of(column_.amounts, cells_);
  const bool has_cell = index < cells_.size() && !cells_[index].empty();
  // pandas numbers the columns from 0, and leaves the corner empty.
  const bool is_numbered =
      header_.empty() && cells_.size() > 1 && cells_[0].empty() && cells_[1] == "0";
  const bool has_number = has_cell ? by_number && !is_title(cells_[index])
                                   : !is_title(rows_.row()) && (by_number || !header_.empty());
  const bool is_alone = cells_.size() == 1 && !is_title(cells_[0]);
  if (!is_numbered && (is_alone || has_number || (!by_number && !header_.empty()))) {
    if (is_comment()) return false;
    separator_ = separator;
    return true;
  }
  if (has_cell && (separator != ' ' || !by_number)) {
    header_ = cells_;
    separator_ = separator;
  }
  if (!by_number && !has_cell && !is_marked && !is_title(rows_.row())) {
    reject_header(column_.amounts);
  }
  return false;
}

bool TableCells::next(Entry& entry) {
  while (std::exchange(has_unread_row_, false) || read_row()) {
    split(separator_);
    if (is_comment()) continue;
    const bool is_wider =
        !header_.empty() && cells_.size() > header_.size() && !cells_.back().empty();
    if (is_wider && !std::exchange(has_noted_width_, true)) {
      note_(rows_.where() +
            "the row has more cells than the header; if a number was split, put it in quotes");
    }
    entry.amount = number_in(column_.amounts);
    std::string digits = entry.amount;
    std::erase(digits, '.');
    const std::optional<Pile> value = detail::plain_value(digits);
    total_place_ = ++rows_read_ > 3 && sum_ > 0 && value == sum_ ? rows_.where() : "";
    sum_ += value.value_or(0);
    if (is_moves_ && cannot_be_take(entry.amount)) {
      if (skipped_++ == 0) first_skipped_ = rows_.where();
      continue;
    }
    entry.supply = is_moves_ && column_.supplies ? ":" + number_in(*column_.supplies) : "";
    return true;
  }
  if (!total_place_.empty()) {
    note_(std::exchange(total_place_, "") +
          "read as data, though it is the sum of the rows above; if it is a total, delete it");
  }
  if (const Count count = std::exchange(skipped_, 0); count > 0) {
    note_(fmt::format("{}skipped {} that cannot be a take: 0, negative, or above 2^64-1",
                      first_skipped_,
                      count == 1 ? "a term" : fmt::format("the first of {} terms", count)));
  }
  return false;
}

std::string TableCells::number_in(const std::string& column) const {
  const std::size_t index = index_of(column, header_);
  if (index == absent) reject_header(column);
  if (index < cells_.size() && !cells_[index].empty()) {
    return as_plain_number(cells_[index], separator_);
  }
  const char* const between = separator_ == '\t'  ? "tabs"
                              : separator_ == ';' ? "semicolons"
                              : separator_ == ',' ? "commas"
                                                  : "spaces";
  rows_.reject(fmt::format(
      "column {} is {}, with {} between the cells; fill it in, or delete the row",
      detail::escape(column, 60), index >= cells_.size() ? "missing" : "empty", between));
}

void TableCells::reject_header(const std::string& name) const {
  rows_.reject("no column above is headed " + quote(name) +
               "; give --column a header, or a number from 1");
}

}  // namespace stones::app
