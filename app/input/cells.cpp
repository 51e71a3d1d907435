#include "input/cells.hpp"

#include <algorithm>

#include "input/cell_shapes.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::is_digit;

std::size_t blank_length(std::string_view text) {
  if (text.empty() || (text[0] & 0x80) == 0) {
    return !text.empty() && detail::is_space(text[0]) ? 1 : 0;
  }
  return std::max(invisible_length(text), detail::no_break_space_length(text));
}

/// Whether the gap that `text` starts with, after a digit, may lie within one number.
bool may_group_digits(std::string_view text, std::size_t gap, char separator) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789", gap), text.size()) - gap;
  // Nobody can see where an invisible mark stands. Files that were joined keep their byte order
  // marks.
  if (invisible_length(text) > 0) return digits > 0 && !text.starts_with("\uFEFF");
  return digits == 3 &&
         (text[0] == ',' ? separator == Cells::any_gap : detail::no_break_space_length(text) > 0);
}

/// The length of the quoted text that `row` starts with, which goes to `cell`; 0 if its quote stays
/// open.
std::size_t read_quoted(std::string_view row, std::string& cell) {
  for (std::size_t at = 1; at < row.size(); cell += row[at++]) {
    // Two quotes stand for one.
    if (row[at] == row[0] && (++at == row.size() || row[at] != row[0])) return at;
  }
  return 0;
}

/// The length of the separator that `text` starts with, or 0.
std::size_t gap_length(std::string_view text, char separator) {
  if (separator > Cells::any_gap_or_comma) return text[0] == separator ? 1 : 0;
  return text[0] == ',' || text[0] == ';' ? 1 : blank_length(text);
}

/// Where the cell that starts the row ends, if that is not before `end`.
std::size_t end_of_cell(std::string_view row, std::size_t end, char separator) {
  const bool is_list = separator <= Cells::any_gap_or_comma;
  while (end < row.size() && !(is_list && end > 0 && row[end] == '#')) {
    const std::string_view rest = row.substr(end);
    const std::size_t gap = gap_length(rest, separator);
    if (gap > 0 &&
        !(is_list && end > 0 && is_digit(row[end - 1]) && may_group_digits(rest, gap, separator))) {
      break;
    }
    end += std::max({gap, detail::printable_length(rest), std::size_t{1}});
  }
  return end;
}

std::string_view without_blanks(std::string_view text) {
  while (blank_length(text) > 0) text.remove_prefix(blank_length(text));
  std::size_t end = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t blank = blank_length(text.substr(at));
    at += std::max({blank, detail::printable_length(text.substr(at)), std::size_t{1}});
    if (blank == 0) end = at;
  }
  return text.substr(0, end);
}

}  // namespace

Cells::Cells(std::string_view row, char separator) {
  const bool is_list = separator <= any_gap_or_comma;
  while (true) {
    while (!is_list && row.starts_with(' ')) row.remove_prefix(1);
    has_comment = is_list && row.starts_with('#') &&
                  !is_spreadsheet_error(row.substr(0, row.find_first_of(" \t,;\"")));
    if (has_comment) return;

    std::string quoted;
    const bool opens_quote = row.starts_with('"') || (is_list && row.starts_with('\''));
    const std::size_t quoted_size = opens_quote ? read_quoted(row, quoted) : 0;
    has_open_quote = opens_quote && quoted_size == 0;
    const std::string_view written =
        row.substr(0, has_open_quote ? row.size() : end_of_cell(row, quoted_size, separator));
    // With text after its closing quote, a cell is shown as it stands.
    const bool is_quoted = quoted_size > 0 && detail::trim(written.substr(quoted_size)).empty();
    const std::string_view text = without_blanks(is_quoted ? quoted : written);
    if (!text.empty() || (!is_list && (separator != ' ' || is_quoted))) texts.emplace_back(text);

    row.remove_prefix(written.size());
    if (row.empty()) return;
    if (is_list && (row[0] == ',' || row[0] == ';' || row[0] == '\t')) marks += row[0];
    row.remove_prefix(gap_length(row, separator));
  }
}

}  // namespace stones::app
