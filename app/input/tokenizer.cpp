#include "input/tokenizer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "input/cell_shapes.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::is_digit;
using detail::quote;

constexpr int control_z = 0x1A;

bool ends_line(int c) { return c == '\n' || c == '\r' || c == Scanner::end; }
bool is_delimiter(int c) { return c == ',' || c == ';' || c == '\t'; }
bool is_quote(int c) { return c == '"' || c == '\''; }

/// Where the digits from `start` end, if they are a plain number: 19 at most, which cannot
/// overflow, and then a space or line break. Otherwise `start`. At least 20 bytes must follow.
const char* scan_plain_number(const char* start, std::uint64_t& value) {
  const char* end = start;
  for (value = 0; end != start + 19 && is_digit(*end); ++end) {
    value = value * 10 + static_cast<unsigned>(*end - '0');
  }
  return *end == '\n' || *end == '\r' || *end == ' ' ? end : start;
}

/// What keeps a line from being strict, or "".
std::string_view find_fault(std::string_view line, bool has_newline) {
  if (line.empty()) return "is a blank line";
  if (line.starts_with("\xEF\xBB\xBF")) return "starts with a byte order mark";
  if (line.find('\r') != std::string_view::npos) return "has a carriage return (CR)";
  if (line.find_first_of(" \t") != std::string_view::npos) return "has a space or tab";
  if (!std::all_of(line.begin(), line.end(), is_digit)) return "is not plain digits";
  if (line.size() > 1 && line[0] == '0') return "has a leading zero";
  if (line.size() > max_token_bytes) return "is longer than 4096 bytes";
  return has_newline ? "" : "lacks the final newline";
}

}  // namespace

std::optional<std::uint64_t> Tokenizer::take_strict_line() {
  if (text_.peek() == Scanner::end) return std::nullopt;
  if (std::exchange(after_strict_line_, true)) ++line_;
  std::size_t size = 0;
  while (size <= max_token_bytes && text_.peek(size) != '\n' && text_.peek(size) != Scanner::end) {
    ++size;
  }
  const bool has_newline = text_.peek(size) == '\n';
  const std::string_view line = text_.ahead(size);

  const std::optional<std::uint64_t> number = detail::plain_value(line);
  std::string_view fault = find_fault(line, has_newline);
  if (fault.empty() && !number) fault = "is too large";
  if (!fault.empty()) {
    reject(quote(line) + " " + std::string(fault) +
           "; --strict wants one plain number on each line, ended by LF");
  }
  text_.skip(size + 1);
  return number;
}

std::optional<std::uint64_t> Tokenizer::take_plain_number() {
  const std::string_view text = text_.buffered();
  std::uint64_t value = 0;
  const char* const end = text.size() < 20 ? text.data() : scan_plain_number(text.data(), value);
  text_.skip(static_cast<std::size_t>(end - text.data()));
  if (end != text.data()) count_token();
  return end != text.data() ? std::optional(value) : std::nullopt;
}

void Tokenizer::take_plain_numbers(std::vector<std::uint64_t>& numbers, std::size_t size) {
  const std::string_view text = text_.buffered();
  const char* at = text.data();
  std::uint64_t lines = 0;
  for (std::size_t held = numbers.size(); held < size && text.data() + text.size() - at >= 22;
       ++held) {
    const char* const gap = at[0] == '\r' && at[1] == '\n' ? at + 1 : at;
    if (*gap != '\n' && *gap != ' ') break;
    std::uint64_t value = 0;
    const char* const end = scan_plain_number(gap + 1, value);
    // A line that goes on may be one number in groups, which only the slow path looks for.
    if (end == gap + 1 || (*end == ' ' && *gap == '\n')) break;
    is_one_column_ &= *gap == '\n';
    lines += *gap == '\n' ? 1 : 0;
    numbers.push_back(value);
    at = end;
  }
  token_line_ = line_ += lines;
  text_.skip(static_cast<std::size_t>(at - text.data()));
}

bool Tokenizer::skip_separators() {
  while (true) {
    if (text_.peek() == '#' && !at_spreadsheet_error()) {
      while (!ends_line(text_.peek())) text_.skip();
    }
    if (text_.peek() == control_z) skip_closing_control_z();
    if (ends_line(text_.peek())) return false;
    const bool empty_cell = text_.peek() == '"' && text_.peek(1) == '"';
    const std::size_t length = empty_cell ? 2 : separator_length();
    if (length == 0) return true;
    delimiters_ += is_delimiter(text_.peek()) ? 1U : 0U;
    text_.skip(length);
  }
}

/// Taken for a comment, such a cell would drop a pile without a word.
bool Tokenizer::at_spreadsheet_error() { return is_spreadsheet_error(ahead_until(" \t,;\"", 64)); }

/// What comes before the end of the line or one of `stops`, but no more than `most` bytes.
std::string_view Tokenizer::ahead_until(std::string_view stops, std::size_t most) {
  std::size_t size = 0;
  while (size < most && !ends_line(text_.peek(size)) &&
         stops.find(static_cast<char>(text_.peek(size))) == std::string_view::npos) {
    ++size;
  }
  return text_.ahead(size);
}

void Tokenizer::count_token() { is_one_column_ &= std::exchange(token_line_, line_) != line_; }

void Tokenizer::skip_closing_control_z() {
  while (text_.peek() == control_z || detail::is_space(text_.peek())) text_.skip();
  if (text_.peek() != Scanner::end) reject("text follows a Ctrl-Z, which ends a file; remove one");
}

std::string_view Tokenizer::character() {
  const int ones = std::countl_one(static_cast<unsigned char>(text_.peek()));
  // Stop at the first byte that is no continuation, so that Latin-1 never swallows a line break.
  std::size_t length = 1;
  while (static_cast<int>(length) < ones && (text_.peek(length) & 0xC0) == 0x80) ++length;
  return text_.ahead(length);
}

std::size_t Tokenizer::separator_length() {
  const int c = text_.peek();
  if (c < 0x80) return detail::is_space(c) || c == ',' || c == ';' ? 1 : 0;
  // Files that were joined keep their byte order marks, and pasted text has others as invisible.
  const std::string_view next = character();
  return std::max(invisible_length(next), detail::no_break_space_length(next));
}

void Tokenizer::take_character(std::string& token) {
  const std::string_view next = character();
  token += next;
  text_.skip(next.size());
  if (token.size() > max_token_bytes) {
    reject(quote(token) + " is longer than 4096 bytes; separate numbers by spaces or lines");
  }
}

std::string Tokenizer::take_token() {
  count_token();
  std::string token;
  const int opening = text_.peek();
  std::size_t quoted_size = 0;
  if (is_quote(opening)) {
    do {
      take_character(token);
      if (ends_line(text_.peek())) reject(quote(token) + " has no closing quote");
    } while (text_.peek() != opening);
    take_character(token);
    quoted_size = token.size();
  } else if (opening == '#') {
    take_character(token);
  }
  for (int c = text_.peek(); !ends_line(c) && c != '#' && c != control_z && separator_length() == 0;
       c = text_.peek()) {
    take_character(token);
  }
  return token.size() == quoted_size ? token.substr(1, token.size() - 2) : token;
}

bool Tokenizer::is_at_title() { return !is_digit(text_.peek()) && is_title(ahead_until("", 256)); }

std::string_view Tokenizer::digits_in_line() {
  constexpr std::size_t longest = 40;
  std::size_t size = 0;
  while (size < longest &&
         (is_digit(text_.peek(size)) || text_.peek(size) == ' ' || text_.peek(size) == ',')) {
    ++size;
  }
  return ends_line(text_.peek(size)) || text_.peek(size) == '#' ? text_.ahead(size) : "";
}

std::string Tokenizer::thousands_ahead(bool commas) {
  const int c = text_.peek();
  // Nobody can see where it stands, so between digits it may as well separate as not.
  const std::size_t unseen =
      c >= 0x80 && character() != "\uFEFF" ? invisible_length(character()) : 0;
  if (unseen > 0 && is_digit(text_.peek(unseen))) return std::string(text_.ahead(unseen + 1));
  const std::size_t gap =
      c >= 0x80 ? detail::no_break_space_length(character()) : (commas && c == ',' ? 1 : 0);
  if (gap == 0) return "";
  std::size_t digits = 0;
  while (digits < 4 && is_digit(text_.peek(gap + digits))) ++digits;
  return digits == 3 ? std::string(text_.ahead(gap + 3)) : "";
}

std::string Tokenizer::take_line() {
  constexpr std::size_t longest_line = 1 << 20;
  std::string line;
  std::string word;
  while (!ends_line(text_.peek())) {
    const bool word_ends = separator_length() > 0;
    delimiters_ += is_delimiter(text_.peek()) ? 1U : 0U;
    take_character(word);
    if (word_ends) line += std::exchange(word, "");
    if (line.size() > longest_line) reject(quote(line) + " is too long for a title");
  }
  return line + word;
}

std::string Tokenizer::where() const {
  return text_.name().empty() ? "" : text_.name() + ", line " + std::to_string(line_) + ": ";
}

void Tokenizer::reject(const std::string& why) const { throw InputError(where() + why); }

}  // namespace stones::app
