#include "input/cells.hpp"

#include "input/shapes.hpp"
#include "settings/spelling.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

/// The length of the quoted text that `row` starts with; 0 if its quote stays open.
std::size_t quoted_length(std::string_view row) {
  for (std::size_t at = 1; at < row.size(); ++at) {
    // Two quotes stand for one.
    if (row[at] == '"' && (++at == row.size() || row[at] != '"')) return at;
  }
  return 0;
}

bool ends_cell(std::string_view row, std::size_t at, char separator) {
  using detail::is_digit;
  if (separator != Cells::any_gap) return row[at] == separator;
  if (row[at] != ',') return row[at] == ';' || detail::is_space(row[at]);
  return at == 0 || at + 1 == row.size() || !is_digit(row[at - 1]) || !is_digit(row[at + 1]);
}

}  // namespace

void Cells::split(std::string_view row, char separator) {
  texts.clear();
  is_quoted.clear();
  comment = {};
  has_open_quote = false;
  const bool has_gaps = separator == any_gap || separator == spaces;
  while (true) {
    while (row.starts_with(' ')) row.remove_prefix(1);
    const bool is_comment = separator == any_gap
                                ? row.starts_with('#') && !is_spreadsheet_error(row)
                                : separator == spaces && row.starts_with("# ");
    if (is_comment) comment = row;
    if (is_comment) return;

    const std::size_t quoted = row.starts_with('"') ? quoted_length(row) : 0;
    has_open_quote = row.starts_with('"') && quoted == 0;
    std::size_t end = has_open_quote ? row.size() : quoted;
    while (end < row.size() && !ends_cell(row, end, separator)) ++end;
    // With text after its closing quote, a cell is shown as it stands.
    const bool is_whole = quoted > 0 && without_blanks(row.substr(quoted, end - quoted)).empty();
    const std::string_view text =
        without_blanks(is_whole ? row.substr(1, quoted - 2) : row.substr(0, end));
    if (!text.empty() || !has_gaps || (is_whole && separator == spaces)) {
      texts.push_back(text);
      is_quoted.push_back(is_whole);
    }
    if (end == row.size()) return;
    row.remove_prefix(end + 1);
  }
}

bool Cells::read(LineReader& lines, char separator) {
  for (split(lines.row(), separator); lines.is_cut() || has_open_quote;) {
    const bool goes_on = lines.extend();
    split(lines.row(), separator);
    if (!goes_on) return false;
  }
  return true;
}

std::string Cells::unquoted(std::size_t index) const {
  const std::string_view cell = texts[index];
  std::string text;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    text += cell[at];
    if (cell[at] == '"' && is_quoted[index]) ++at;
  }
  return text;
}

}  // namespace stones::app
