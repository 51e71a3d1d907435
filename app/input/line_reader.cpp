#include "input/line_reader.hpp"

#include <utility>

#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {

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

bool LineReader::has_byte() {
  if (unread_.empty() && !has_ended_) unread_ = {buffer_.data(), text_.read(buffer_)};
  return !(has_ended_ = unread_.empty());
}

bool LineReader::append_line() {
  // The LF of a CRLF is dropped when it comes, so that a lone CR waits for nothing.
  if (std::exchange(after_return_, false) && has_byte() && unread_[0] == '\n') {
    unread_.remove_prefix(1);
  }
  const bool was_cut = std::exchange(is_cut_, false);
  const std::size_t start = row_.size();
  while (has_byte()) {
    const char c = unread_[0];
    unread_.remove_prefix(1);
    if (c == '\n' || c == '\r') {
      after_return_ = c == '\r';
      ++next_line_;
      return true;
    }
    if (c == 0x1A) {
      while (has_byte() && (unread_[0] == 0x1A || detail::is_space(unread_[0]))) {
        unread_.remove_prefix(1);
      }
      if (has_byte()) reject("text follows a Ctrl-Z, which ends a file; remove one");
      break;
    }
    row_ += c;
    const std::size_t size = row_.size() - start;
    is_cut_ = size >= piece_bytes &&
              (c == ' ' || c == '\t' || c == ',' || c == ';' || size > 2 * piece_bytes);
    if (is_cut_) return true;
  }
  return row_.size() > start || was_cut;
}

void LineReader::take_plain_lines(std::vector<Pile>& numbers, std::size_t size) {
  // A copy stays in registers, while a member is read again after each number is stored.
  const char* at = unread_.data();
  const char* const limit = at + unread_.size();
  const std::size_t before = numbers.size();
  // Up to 19 digits cannot overflow. With the line ends around them, they lie within 22 bytes.
  for (std::size_t held = before; held < size && !is_cut_ && limit - at >= 22; ++held) {
    const char* const start = at + (after_return_ && *at == '\n' ? 1 : 0);
    const char* end = start;
    Pile value = 0;
    for (; end != start + 19 && detail::is_digit(*end); ++end) {
      value = value * 10 + static_cast<unsigned>(*end - '0');
    }
    if (end == start || (*end != '\n' && *end != '\r')) break;
    after_return_ = *end == '\r';
    at = end + 1;
    numbers.push_back(value);
  }
  unread_ = {at, limit};
  next_line_ += numbers.size() - before;
  if (numbers.size() > before) line_ = next_line_ - 1;
}

void LineReader::reject(const std::string& why) const { throw InputError(where() + why); }

}  // namespace stones::app
