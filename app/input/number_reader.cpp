#include "input/number_reader.hpp"

#include <algorithm>
#include <utility>

#include "stones/errors.hpp"
#include "stones/number.hpp"
#include "support/text.hpp"

namespace stones::app {
namespace {

using detail::quote;

constexpr std::size_t most_title_bytes = 1 << 20;

/// Whether it is written as a spreadsheet shows a long number: 1.23457E+15 or 1E+15.
bool looks_rounded(std::string_view token) {
  const std::size_t mark = token.find_first_of("eE");
  if (mark == std::string_view::npos) return false;
  const bool has_sign = token.substr(mark + 1).starts_with('+');
  const std::string_view exponent = token.substr(mark + (has_sign ? 2 : 1));
  return (has_sign || token.find('.') != std::string_view::npos) && exponent.size() >= 2 &&
         std::all_of(exponent.begin(), exponent.end(), detail::is_digit);
}

std::string two_readings(const std::string& text) {
  std::string joined;
  std::string apart;
  for (const char c : text) {
    const bool is_gap = c == ',' || static_cast<unsigned char>(c) >= 0x80;
    if (!is_gap) joined += c;
    if (!is_gap) apart += c;
    if (is_gap && !apart.ends_with(' ')) apart += " and ";
  }
  return quote(text) + " is ambiguous: it could be one number, " + detail::escape(joined, 30) +
         ", or separate numbers, " + detail::escape(apart, 40) +
         "; write the digits together, or put a plain space between the numbers";
}

}  // namespace

NumberReader::NumberReader(Source bytes, Note note, Commas commas)
    : expects_titles_(!bytes.name.empty()),
      tokens_(std::move(bytes)),
      note_(std::move(note)),
      commas_(commas) {}

bool NumberReader::read(Pile& number) {
  if (expects_titles_) skip_titles();
  if (!tokens_.find_token()) return false;
  const std::optional<Pile> plain = tokens_.take_plain_number();
  number = plain ? *plain : take_spelled_number();
  return true;
}

void NumberReader::skip_titles() {
  expects_titles_ = false;
  std::string place;
  std::string first_title;
  std::size_t lines = 0;
  std::size_t bytes = 0;
  while (bytes <= most_title_bytes && tokens_.find_token() && !tokens_.token_starts_like_number()) {
    const std::string title = tokens_.take_line();
    if (title.find('\0') != std::string::npos) {
      tokens_.reject(quote(title) + " is not text; save it as UTF-8, or UTF-16 with a BOM");
    }
    bytes += title.size();
    if (lines++ > 0) continue;
    place = where();
    first_title = quote(title);
  }
  if (lines == 0) return;
  if (bytes > most_title_bytes || !tokens_.find_token()) {
    throw InputError(place + first_title + " is not a number, and no line with a number follows");
  }
  note_(place + "skipped the title " + first_title +
        (lines > 1 ? " (" + std::to_string(lines) + " lines in all)" : ""));
}

Pile NumberReader::take_spelled_number() {
  const std::string token = tokens_.take_token();
  if (!token.empty() && detail::is_digit(token.back())) {
    const std::string group = tokens_.thousands_ahead(commas_ == Commas::may_group_thousands);
    if (!group.empty()) tokens_.reject(two_readings(token + group));
  }
  Pile number = 0;
  try {
    number = parse_number(token);
  } catch (const InputError& error) {
    tokens_.reject(error.what());
  }
  // Only quotes let a separator into a token, and they do not say which reading is meant.
  if (std::any_of(token.begin(), token.end(), [](char c) { return c == ',' || (c & 0x80) != 0; })) {
    tokens_.reject(two_readings(token));
  }
  if (looks_rounded(token) && !std::exchange(noted_rounding_, true)) {
    note_(where() + "read " + quote(token) + " as " + std::to_string(number) +
          "; a spreadsheet may have rounded it");
  }
  return number;
}

}  // namespace stones::app
