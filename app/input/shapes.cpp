#include "input/shapes.hpp"

#include <algorithm>

#include "settings/spelling.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {

bool is_blank_line(std::string_view line) {
  line = without_blanks(line);
  if (line.find_first_not_of(" \t,;\"-=_") != line.npos) return false;
  if (line.find_first_of("-=_") == line.npos) return line != "\"\"";  // That is an empty cell.
  return line.starts_with("---") || line.starts_with("===") || line.starts_with("___");
}

bool is_comment(std::string_view line) {
  line = without_blanks(line);
  return line == "#" || line.starts_with("# ");
}

std::string_view named_separator(std::string_view line) {
  if (line.size() == 7 && line.starts_with('"') && line.ends_with('"')) line = line.substr(1, 5);
  return line.size() == 5 && detail::ascii_lower(line).starts_with("sep=") ? line.substr(4) : "";
}

void require_text(const LineReader& lines) {
  if (lines.row().find('\0') == std::string::npos) return;
  lines.reject(detail::quote(lines.row()) +
               " is not text; save it as CSV, in UTF-8 or in UTF-16 with a BOM");
}

bool is_spreadsheet_error(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t,;"));
  return word.size() > 1 && word[0] == '#' &&
         (detail::is_letter(word[1]) || (word[1] & 0x80) != 0) &&
         std::none_of(word.begin(), word.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

bool is_words(std::string_view cell) {
  const std::string word = detail::ascii_lower(cell);
  for (const std::string_view missing :
       {"",     "-",        "--",  "?",    ".",    "na",     "n/a", "<na>",
        "nan",  "-nan",     "nat", "null", "none", "nil",    "\\n", "inf",
        "-inf", "infinity", "tbd", "tba",  "tbc",  "unknown"}) {
    if (word == missing) return false;
  }
  const bool is_full_width_digit = cell >= "\uFF10" && cell < "\uFF1A";
  if (is_spreadsheet_error(cell) || word.starts_with("err:") || is_full_width_digit) return false;
  // Before its first digit it has a letter, and no currency sign stands right before that digit.
  const std::string_view start = cell.substr(0, cell.find_first_of("0123456789"));
  const auto is_letter = [](char c) { return detail::is_letter(c) || (c & 0x80) != 0; };
  // A few letters before a figure may be a currency: Rs.500, kr12.
  const std::string_view figure = cell.substr(start.size());
  const std::size_t letters = start.find_last_not_of(". ") + 1;
  if (letters <= 3 && figure.size() > 1 && Spelling(figure).is_figure()) return false;
  return start == cell || (std::any_of(start.begin(), start.end(), is_letter) &&
                           !Spelling(start).is_blank() && Spelling(start).currency().empty());
}

bool is_number(std::string_view cell) {
  if (Spelling(cell).is_figure()) return true;
  if (cell.find_first_of("^*eE_") == cell.npos || is_words(cell)) {
    return false;  // As a date is not.
  }
  try {
    return (void)parse_signed_decimal(cell, true), true;
  } catch (const InputError&) {
    return false;
  }
}

bool is_money(std::string_view text) {
  return detail::has_currency(text) && Spelling(text).is_figure();
}

bool may_be_one(std::string_view numbers) {
  numbers = numbers.substr(0, numbers.find(':'));
  return numbers.find_first_of(", ") != numbers.npos && Spelling(numbers).is_figure();
}

std::string two_readings(std::string_view numbers) {
  std::string one(numbers.substr(0, numbers.find(':')));
  const bool has_decimal_comma = Spelling(one).proven_mark() == Mark::comma;
  std::erase(one, has_decimal_comma ? '.' : ',');
  std::erase(one, ' ');
  std::replace(one.begin(), one.end(), ',', '.');
  return detail::quote(numbers) + " is ambiguous: for one number, write " +
         detail::escape(one, 60) +
         "; for several, write ', ' between them; for columns, put a header above and give "
         "--column";
}

std::string title_or_data(std::string_view line) {
  return detail::quote(line) +
         " is ambiguous: if it is a title, start it with '# '; if it is data, remove its words";
}

}  // namespace stones::app
