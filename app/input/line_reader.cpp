#include "input/line_reader.hpp"

#include <algorithm>

#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::is_digit;

/// What keeps a line from being strict, or "".
std::string_view find_fault(std::string_view line, bool has_newline) {
  if (line.empty()) return "is a blank line";
  if (line.starts_with("\xEF\xBB\xBF")) return "starts with a byte order mark";
  if (line.find('\r') != std::string_view::npos) return "has a carriage return (CR)";
  if (line.find_first_of(" \t") != std::string_view::npos) return "has a space or tab";
  if (!std::all_of(line.begin(), line.end(), is_digit)) return "is not plain digits";
  if (line.size() > 1 && line[0] == '0') return "has a leading zero";
  if (!detail::plain_value(line)) return "is too large";
  return has_newline ? "" : "lacks the final newline";
}

}  // namespace

bool LineReader::next() {
  row_.clear();
  line_ = next_line_;
  return append_line();
}

bool LineReader::extend() {
  if (row_.size() > 16 * piece_bytes || next_line_ - line_ > 1000) {
    reject(detail::quote(row_) + " is too long for a row");
  }
  if (!is_cut_) row_ += '\n';
  return append_line();
}

bool LineReader::append_line() {
  // The LF of a CRLF is dropped when it comes, so that a lone CR waits for nothing.
  if (std::exchange(after_return_, false) && text_.peek() == '\n') text_.skip();
  const bool was_cut = std::exchange(is_cut_, false);
  const std::size_t start = row_.size();
  for (int c = text_.peek(); c != Scanner::end; c = text_.peek()) {
    text_.skip();
    if (c == '\n' || c == '\r') {
      after_return_ = c == '\r';
      ++next_line_;
      return true;
    }
    if (c == 0x1A) {
      while (text_.peek() == 0x1A || detail::is_space(text_.peek())) text_.skip();
      if (text_.peek() != Scanner::end) {
        reject("text follows a Ctrl-Z, which ends a file; remove one");
      }
      break;
    }
    row_ += static_cast<char>(c);
    const std::size_t size = row_.size() - start;
    is_cut_ = size >= piece_bytes &&
              (c == ' ' || c == '\t' || c == ',' || c == ';' || size > 2 * piece_bytes);
    if (is_cut_) return true;
  }
  return row_.size() > start || was_cut;
}

void LineReader::take_plain_lines(std::vector<Pile>& numbers, std::size_t size) {
  const std::string_view text = text_.buffered();
  const char* at = text.data();
  const std::size_t before = numbers.size();
  // Up to 19 digits cannot overflow. With the line ends around them, they lie within 22 bytes.
  for (std::size_t held = before; held < size && !is_cut_ && text.data() + text.size() - at >= 22;
       ++held) {
    const char* const start = at + (after_return_ && *at == '\n' ? 1 : 0);
    const char* end = start;
    Pile value = 0;
    for (; end != start + 19 && is_digit(*end); ++end) {
      value = value * 10 + static_cast<unsigned>(*end - '0');
    }
    if (end == start || (*end != '\n' && *end != '\r')) break;
    after_return_ = *end == '\r';
    numbers.push_back(value);
    at = end + 1;
  }
  next_line_ += numbers.size() - before;
  if (numbers.size() > before) line_ = next_line_ - 1;
  text_.skip(static_cast<std::size_t>(at - text.data()));
}

std::optional<Pile> LineReader::take_strict_line() {
  if (text_.peek() == Scanner::end) return std::nullopt;
  line_ = next_line_++;
  std::size_t size = 0;
  while (size <= max_token_bytes && text_.peek(size) != '\n' && text_.peek(size) != Scanner::end) {
    ++size;
  }
  const bool has_newline = text_.peek(size) == '\n';
  const std::string_view line = text_.ahead(size);
  if (const std::string_view fault = find_fault(line, has_newline); !fault.empty()) {
    reject(detail::quote(line) + " " + std::string(fault) +
           "; --strict wants one plain number on each line, ended by LF");
  }
  text_.skip(size + 1);
  return detail::plain_value(line);
}

std::string LineReader::where(Count line) const {
  return text_.name().empty() ? "" : text_.name() + ", line " + std::to_string(line) + ": ";
}

void LineReader::reject(const std::string& why) const { throw InputError(where() + why); }

}  // namespace stones::app
