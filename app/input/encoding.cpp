#include "input/encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <utility>

namespace stones::app {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";

class Decoder {
 public:
  explicit Decoder(std::function<std::size_t(std::span<char>)> read) : read_(std::move(read)) {}

  std::size_t operator()(std::span<char> buffer) {
    if (!std::exchange(started_, true)) read_mark();
    while (utf16_ && text_.empty() && !(ended_ && pending_.empty())) convert_utf16();
    if (!utf16_) text_ += std::exchange(pending_, "");
    if (text_.empty()) return ended_ ? 0 : read_(buffer);
    const std::size_t size = text_.copy(buffer.data(), buffer.size());
    text_.erase(0, size);
    return size;
  }

 private:
  void read_more() {
    std::array<char, 4096> bytes;
    const std::size_t size = read_(bytes);
    pending_.append(bytes.data(), size);
    ended_ = size == 0;
  }

  void read_mark() {
    for (const std::string_view mark : {utf8_mark, little_endian_mark, big_endian_mark}) {
      while (!ended_ && pending_.size() < mark.size() && mark.starts_with(pending_)) read_more();
      if (!pending_.starts_with(mark)) continue;
      pending_.erase(0, mark.size());
      utf16_ = mark != utf8_mark;
      high_byte_ = mark == little_endian_mark ? 1 : 0;
      return;
    }
  }

  void convert_utf16() {
    std::u16string units;
    for (std::size_t at = 0; at + 2 <= pending_.size(); at += 2) {
      const auto byte = [&](std::size_t index) {
        return static_cast<unsigned char>(pending_[at + index]);
      };
      units += static_cast<char16_t>(byte(high_byte_) << 8 | byte(1 - high_byte_));
    }
    // The second half of a pair may be still to come.
    if (!ended_ && !units.empty() && (units.back() & 0xFC00) == 0xD800) units.pop_back();
    pending_.erase(0, 2 * units.size());
    for (std::size_t at = 0; at < units.size(); ++at) {
      const bool is_pair = (units[at] & 0xFC00) == 0xD800 && (units[at + 1] & 0xFC00) == 0xDC00;
      // Half a pair comes out as bytes that are no character, so a number that holds it is refused.
      if (is_pair) {
        utf8::unchecked::utf16to8(&units[at], &units[at] + 2, std::back_inserter(text_));
        ++at;
      } else {
        utf8::unchecked::append(units[at], std::back_inserter(text_));
      }
    }
    if (ended_ && !pending_.empty()) {
      text_ += std::exchange(pending_, "") == "\x1A" ? "\x1A" : "\uFFFD";
    }
    if (text_.empty() && !ended_) read_more();
  }

  std::function<std::size_t(std::span<char>)> read_;
  std::string pending_;  // Bytes as they were read.
  std::string text_;     // UTF-8 that has not been handed out.
  bool started_ = false;
  bool ended_ = false;
  bool utf16_ = false;
  std::size_t high_byte_ = 0;
};

}  // namespace

Source decode(Source bytes) { return {std::move(bytes.name), Decoder(std::move(bytes.read))}; }

std::string as_utf8(const std::string& text) {
  if (utf8::is_valid(text.begin(), text.end())) return text;
  // The bytes from 80 to 9F. Every other one is its own code point.
  constexpr std::u16string_view high = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string converted;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    utf8::unchecked::append(byte >> 5 == 4 ? high[byte & 31U] : byte,
                            std::back_inserter(converted));
  }
  return converted;
}

}  // namespace stones::app
