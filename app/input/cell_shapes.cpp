#include "input/cell_shapes.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>

#include "text.hpp"

namespace stones::app {
namespace {

using detail::is_digit;

/// Bytes that are not UTF-8 count as Latin-1.
std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  const auto valid_end = utf8::find_invalid(text.begin(), text.end());
  utf8::unchecked::utf8to32(text.begin(), valid_end, std::back_inserter(characters));
  for (auto at = valid_end; at != text.end(); ++at) characters += static_cast<unsigned char>(*at);
  return characters;
}

bool is_currency(char32_t c) {
  return c == '$' || c == 0x80 || (c >= 0xA2 && c <= 0xA5) || (c >= 0x20A0 && c <= 0x20CF) ||
         (c >= 0xFFE0 && c <= 0xFFE6);
}

/// ASCII, Arabic, Persian, Devanagari or full-width.
bool is_any_digit(char32_t c) {
  const std::array<char32_t, 5> zeros{'0', 0x660, 0x6F0, 0x966, 0xFF10};
  return std::any_of(zeros.begin(), zeros.end(), [c](char32_t zero) { return c - zero < 10; });
}

/// Outside ASCII, all but the blocks of signs and punctuation.
bool is_any_letter(char32_t c) {
  if (c < 0xC0) return detail::is_letter(static_cast<int>(c));
  return !is_any_digit(c) && !is_currency(c) && (c < 0x2000 || c > 0x303F) &&
         (c < 0xFE00 || c > 0xFF20);
}

}  // namespace

std::size_t invisible_length(std::string_view text) {
  // Zero-width marks, the soft hyphen, and the marks of direction that keep digits in their order.
  constexpr std::u32string_view marks =
      U"\xAD\x200B\x200C\x200D\x200E\x200F\x202A\x202B\x202C\x202D\x2060\x2066\x2067\x2068\x2069"
      U"\xFEFF";
  const auto end = utf8::find_invalid(text.begin(),
                                      text.begin() + std::min<std::ptrdiff_t>(std::ssize(text), 3));
  auto next = text.begin();
  const bool is_mark =
      next != end && marks.find(utf8::unchecked::next(next)) != std::u32string_view::npos;
  return is_mark ? static_cast<std::size_t>(next - text.begin()) : 0;
}

bool is_spreadsheet_error(std::string_view word) {
  // #REF!, #NAME?, #N/A and their translations. These few have no mark, and look like a comment.
  for (const std::string_view unmarked :
       {"#GETTING_DATA", "#NV", "#YOK", "#HI\u00C1NYZIK", "#NEN\u00CD_K_DISPOZICI"}) {
    if (word == unmarked) return true;
  }
  const bool has_capital = std::any_of(
      word.begin(), word.end(), [](char c) { return detail::is_letter(c) || (c & 0x80) != 0; });
  const bool has_small =
      std::any_of(word.begin(), word.end(), [](char c) { return c >= 'a' && c <= 'z'; });
  const bool is_marked =
      word.ends_with('!') || word.ends_with('?') || word.find('/') != std::string_view::npos;
  return has_capital && !has_small && is_marked;
}

bool is_title(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return true;  // Then it is refused as no text.
  text = detail::trim(text);
  while (text.starts_with('"') || text.starts_with('\'')) text = detail::trim(text.substr(1));
  std::string_view cell = detail::trim(text.substr(0, text.find_first_of(",;\t\"'")));
  if (const std::size_t colon = cell.find(':'); detail::plain_value(cell.substr(colon + 1))) {
    if (detail::ascii_lower(cell).starts_with("err:")) return false;
    cell = cell.substr(0, colon);  // An amount's supply.
  }
  const std::string word =
      detail::ascii_lower(cell.substr(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0));
  for (const std::string_view missing : {"nan", "na", "n/a", "<na>", "null", "none", "nil", "inf",
                                         "infinity", "\\n", "nat", "-", "?", "."}) {
    if (word == missing || cell == missing) return false;
  }
  if (cell.starts_with('#') && is_spreadsheet_error(cell.substr(0, cell.find(' ')))) return false;

  // Before its first digit a title has letters, and right before it no currency sign.
  const std::u32string characters = characters_of(text);
  const auto digit = std::find_if(characters.begin(), characters.end(), is_any_digit);
  if (digit == characters.end()) return true;
  const auto letters = std::count_if(characters.begin(), digit, is_any_letter);
  if (letters > 0) return letters > 2 || std::none_of(characters.begin(), digit, is_currency);
  // Such as "== 2024 results ==", but not "-5 apples".
  return digit - characters.begin() > 2 && std::none_of(characters.begin(), digit, is_currency) &&
         std::count_if(digit, characters.end(), is_any_letter) > 1;
}

std::string as_one_number(std::string_view line) {
  const auto take_digits = [&] {
    const std::string_view digits(line.begin(),
                                  std::find_if_not(line.begin(), line.end(), is_digit));
    line.remove_prefix(digits.size());
    return std::string(digits);
  };
  line = detail::trim(line);
  std::string number = take_digits();
  if (number.empty() || line.empty()) return "";
  const bool may_group = number.size() <= 3 && number[0] != '0';
  for (const char gap = line[0]; line.size() > 1 && (line[0] == ' ' || line[0] == ',');) {
    const char separator = line[0];
    line.remove_prefix(1);
    const std::string digits = take_digits();
    if (may_group && digits.size() == 3 && separator == gap) {
      number += digits;
    } else {
      const bool is_fraction = separator == ',' && line.empty() && !digits.empty() &&
                               digits.size() <= 2 &&
                               (gap == ' ' || number.size() <= 3 || !may_group);
      return is_fraction ? number.append(".").append(digits) : "";
    }
  }
  return line.empty() ? number : "";
}

}  // namespace stones::app
