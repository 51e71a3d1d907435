#include "input/cells.hpp"

#include <algorithm>

#include "settings/spelling.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::is_digit;

/// In every language these are '#' and capitals: #N/A, #REF!, #NV.
bool is_spreadsheet_error(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t,;"));
  return word.size() > 1 && word[0] == '#' &&
         (detail::is_letter(word[1]) || (word[1] & 0x80) != 0) &&
         std::none_of(word.begin(), word.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

/// The length of the quoted text that `row` starts with, which goes to `cell`; 0 if its quote stays
/// open.
std::size_t read_quoted(std::string_view row, std::string& cell) {
  for (std::size_t at = 1; at < row.size(); cell += row[at++]) {
    // Two quotes stand for one.
    if (row[at] == '"' && (++at == row.size() || row[at] != '"')) return at;
  }
  return 0;
}

bool ends_cell(std::string_view row, std::size_t at, char separator) {
  if (separator != Cells::any_gap) return row[at] == separator;
  if (row[at] != ',') return row[at] == ';' || detail::is_space(row[at]);
  return at == 0 || at + 1 == row.size() || !is_digit(row[at - 1]) || !is_digit(row[at + 1]);
}

}  // namespace

Cells::Cells(std::string_view row, char separator) {
  const bool has_gaps = separator == any_gap || separator == spaces;
  while (true) {
    while (row.starts_with(' ')) row.remove_prefix(1);
    const bool is_comment = separator == any_gap
                                ? row.starts_with('#') && !is_spreadsheet_error(row)
                                : separator == spaces && row.starts_with("# ");
    if (is_comment) comment = row;
    if (is_comment) return;

    std::string quoted;
    const std::size_t quoted_size = row.starts_with('"') ? read_quoted(row, quoted) : 0;
    has_open_quote = row.starts_with('"') && quoted_size == 0;
    std::size_t end = has_open_quote ? row.size() : quoted_size;
    while (end < row.size() && !ends_cell(row, end, separator)) ++end;
    // With text after its closing quote, a cell is shown as it stands.
    const bool is_whole =
        quoted_size > 0 && without_blanks(row.substr(quoted_size, end - quoted_size)).empty();
    const std::string_view text = without_blanks(is_whole ? quoted : row.substr(0, end));
    if (!text.empty() || !has_gaps || (is_whole && separator == spaces)) {
      texts.emplace_back(text);
      is_quoted.push_back(is_whole);
    }
    if (end == row.size()) return;
    row.remove_prefix(end + 1);
  }
}

bool is_words(std::string_view cell) {
  const std::string word = detail::ascii_lower(cell);
  for (const std::string_view missing :
       {"", "-", "?", ".", "na", "n/a", "<na>", "nan", "-nan", "nat", "null", "none", "nil", "\\n",
        "inf", "-inf", "infinity"}) {
    if (word == missing) return false;
  }
  const bool is_full_width_digit = cell >= "\uFF10" && cell < "\uFF1A";
  if (is_spreadsheet_error(cell) || word.starts_with("err:") || is_full_width_digit) return false;
  // Before its first digit it has a letter, and no currency sign stands right before that digit.
  const std::string_view start = cell.substr(0, cell.find_first_of("0123456789"));
  const auto is_letter = [](char c) { return detail::is_letter(c) || (c & 0x80) != 0; };
  // A few letters before a figure may be a currency's code: USD 12.00, Rs.500.
  const std::string_view figure = cell.substr(start.size());
  const std::size_t letters = start.find_last_not_of(". ") + 1;
  if (letters <= 3 && figure.size() > 1 && Spelling(figure).is_figure()) return false;
  return start == cell || (std::any_of(start.begin(), start.end(), is_letter) &&
                           !Spelling(start).is_blank() && Spelling(start).currency().empty());
}

}  // namespace stones::app
