#include "input/strict_reader.hpp"

#include <algorithm>
#include <charconv>

#include "stones/errors.hpp"
#include "support/text.hpp"

namespace stones::app {
namespace {

/// What is wrong with a line, or "".
std::string_view find_fault(std::string_view line, bool has_newline) {
  if (line.empty()) return "is a blank line";
  if (line.starts_with("\xEF\xBB\xBF")) return "starts with a byte order mark";
  if (line.find('\r') != std::string_view::npos) return "has a carriage return (CR)";
  if (line.find_first_of(" \t") != std::string_view::npos) return "has a space or tab";
  if (!std::all_of(line.begin(), line.end(), detail::is_digit)) return "is not plain digits";
  if (line.size() > 1 && line[0] == '0') return "has a leading zero";
  if (line.size() > max_token_bytes) return "is longer than 4096 bytes";
  return has_newline ? "" : "lacks the final newline";
}

}  // namespace

bool StrictReader::read(Pile& number) {
  if (bytes_.peek() == Scanner::end) return false;
  ++line_;
  std::size_t size = 0;
  while (size <= max_token_bytes && bytes_.peek(size) != '\n' &&
         bytes_.peek(size) != Scanner::end) {
    ++size;
  }
  const bool has_newline = bytes_.peek(size) == '\n';
  const std::string_view line = bytes_.ahead(size);

  std::string_view fault = find_fault(line, has_newline);
  if (fault.empty() && std::from_chars(line.data(), line.data() + size, number).ec != std::errc{}) {
    fault = "is too large";
  }
  if (!fault.empty()) {
    throw InputError(where() + detail::quote(line) + " " + std::string(fault) +
                     "; --strict wants one plain number on each line, ended by LF");
  }
  bytes_.skip(size + 1);
  return true;
}

std::string StrictReader::where() const {
  return bytes_.name() + ", line " + std::to_string(std::max<std::uint64_t>(line_, 1)) + ": ";
}

}  // namespace stones::app
