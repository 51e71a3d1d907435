#include "input/line_reader.hpp"

#include <algorithm>
#include <utility>

#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

constexpr char control_z = 0x1A;

}  // namespace

LineReader::LineReader(Source bytes, Note note)
    : text_(std::make_shared<Text>(Text{decode(std::move(bytes)), std::move(note)})) {}

LineReader::LineReader(const LineReader& other)
    : text_(other.text_),
      place_(other.place_),
      end_(other.end_.value_or(place_.at + most_bytes_ahead)) {}

bool LineReader::next() {
  if (std::exchange(place_.is_put_back, false)) return true;
  if (end_ && place_.at > *end_) return false;
  place_.row.clear();
  place_.line = place_.next_line;
  return append_line();
}

bool LineReader::extend() {
  if (place_.row.size() > 16 * piece_bytes || place_.next_line - place_.line > 1000) return false;
  if (!place_.is_cut) place_.row += '\n';
  return append_line();
}

void LineReader::skip_line() {
  while (is_cut() && next()) continue;
}

bool LineReader::has_byte() {
  constexpr std::size_t bytes_at_once = 1 << 14;
  Text& text = *text_;
  if (place_.at == text.size && !text.has_ended) {
    if (text_.use_count() == 1) place_.at = text.size = 0;
    text.bytes.resize(std::max(text.bytes.size(), text.size + bytes_at_once));
    text.size += text.source.read({&text.bytes[text.size], bytes_at_once});
    text.has_ended = place_.at == text.size;
  }
  return place_.at < text.size;
}

bool LineReader::append_line() {
  // The LF of a CRLF is dropped when it comes, so that a lone CR waits for nothing.
  if (std::exchange(place_.is_after_return, false) && has_byte() &&
      text_->bytes[place_.at] == '\n') {
    ++place_.at;
  }
  const bool was_cut = std::exchange(place_.is_cut, false);
  const std::size_t start = place_.row.size();
  const bool has_end = append_bytes();
  text_->charset.convert(place_.row, start);
  return has_end || was_cut || place_.row.size() > start;
}

/// Returns whether the line or the piece ends before the text does.
bool LineReader::append_bytes() {
  std::size_t& at = place_.at;
  for (std::size_t size = 0; has_byte();) {
    const char* const first = &text_->bytes[at];
    const std::size_t room = std::min(text_->size - at, piece_bytes - std::min(size, piece_bytes));
    const auto plain = static_cast<std::size_t>(
        std::find_if(first, first + room,
                     [](char c) { return c == '\n' || c == '\r' || c == control_z; }) -
        first);
    place_.row.append(first, plain);
    size += plain;
    if ((at += plain) == text_->size) continue;

    const char c = text_->bytes[at++];
    if (c == '\n' || c == '\r') {
      place_.is_after_return = c == '\r';
      ++place_.next_line;
      return true;
    }
    if (c == control_z) {
      for (; has_byte(); ++at) {
        if (text_->bytes[at] == control_z || detail::is_space(text_->bytes[at])) continue;
        reject("text follows a Ctrl-Z, which ends a file; remove one");
      }
      return false;
    }
    place_.row += c;
    place_.is_cut = c == ' ' || c == '\t' || c == ',' || c == ';' || ++size > 2 * piece_bytes;
    if (place_.is_cut) return true;
  }
  return false;
}

void LineReader::take_plain_lines(std::vector<Pile>& numbers, std::size_t size) {
  if (place_.is_cut || place_.is_put_back) return;
  // A copy stays in registers, while a member is read again after each number is stored.
  const char* at = text_->bytes.data() + place_.at;
  const char* const limit = text_->bytes.data() + text_->size;
  bool is_after_return = place_.is_after_return;
  const std::size_t before = numbers.size();
  // Up to 19 digits cannot overflow. With the line ends around them, they lie within 22 bytes.
  for (std::size_t held = before; held < size && limit - at >= 22; ++held) {
    const char* const start = at + (is_after_return && *at == '\n' ? 1 : 0);
    const char* end = start;
    Pile value = 0;
    for (; end != start + 19 && detail::is_digit(*end); ++end) {
      value = value * 10 + static_cast<unsigned>(*end - '0');
    }
    if (end == start || (*end != '\n' && *end != '\r')) break;
    is_after_return = *end == '\r';
    at = end + 1;
    numbers.push_back(value);
  }
  place_.at = static_cast<std::size_t>(at - text_->bytes.data());
  place_.is_after_return = is_after_return;
  place_.next_line += numbers.size() - before;
  if (numbers.size() > before) place_.line = place_.next_line - 1;
}

void LineReader::reject(Count line, const std::string& why) const {
  throw InputError(where(line) + why);
}

void LineReader::note(Count line, const std::string& what) const {
  if (!end_ && text_->note) text_->note(where(line) + what);
}

}  // namespace stones::app
