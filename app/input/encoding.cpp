#include "input/encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <utility>

#include "stones/errors.hpp"

namespace stones::app {
namespace {

class Decoder {
 public:
  explicit Decoder(Source bytes) : bytes_(std::move(bytes)) {}

  std::size_t operator()(std::span<char> buffer) {
    if (!std::exchange(started_, true)) read_mark();
    while (high_byte_ && text_.empty() && !(ended_ && pending_.empty())) convert_utf16(*high_byte_);
    if (!high_byte_) text_ += std::exchange(pending_, "");
    if (text_.empty()) return ended_ ? 0 : bytes_.read(buffer);
    const std::size_t size = text_.copy(buffer.data(), buffer.size());
    text_.erase(0, size);
    return size;
  }

 private:
  void read_more() {
    std::array<char, 4096> bytes;
    const std::size_t size = bytes_.read(bytes);
    pending_.append(bytes.data(), size);
    ended_ = size == 0;
  }

  bool skips(std::string_view mark) {
    while (!ended_ && pending_.size() < mark.size() && mark.starts_with(pending_)) read_more();
    if (!pending_.starts_with(mark)) return false;
    pending_.erase(0, mark.size());
    return true;
  }

  void read_mark() {
    if (skips("PK\x03\x04") || skips("\xD0\xCF\x11\xE0")) {
      throw InputError(bytes_.name + " is a workbook or an archive; save the sheet as CSV");
    }
    if (skips("\xEF\xBB\xBF")) return;
    if (skips("\xFF\xFE")) high_byte_ = 1;
    if (!high_byte_ && skips("\xFE\xFF")) high_byte_ = 0;
  }

  void convert_utf16(std::size_t high_byte) {
    if (ended_ && pending_ == "\x1A") pending_.clear();  // A closing Ctrl-Z may be one byte.
    std::u16string units;
    for (std::size_t at = 0; at + 2 <= pending_.size(); at += 2) {
      const auto byte = [&](std::size_t index) {
        return static_cast<unsigned char>(pending_[at + index]);
      };
      units += static_cast<char16_t>(byte(high_byte) << 8 | byte(1 - high_byte));
    }
    // The second half of a pair may be still to come.
    if (!units.empty() && (units.back() & 0xFC00) == 0xD800) units.pop_back();
    pending_.erase(0, 2 * units.size());
    try {
      utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text_));
    } catch (const utf8::exception&) {
      reject_utf16();
    }
    if (!text_.empty()) return;
    if (ended_ && !pending_.empty()) reject_utf16();
    if (!ended_) read_more();
  }

  [[noreturn]] void reject_utf16() const {
    throw InputError(bytes_.name + " starts as UTF-16, but is broken; save it again as UTF-8");
  }

  Source bytes_;
  std::string pending_;  // Bytes as they were read.
  std::string text_;     // UTF-8 that has not been handed out.
  bool started_ = false;
  bool ended_ = false;
  std::optional<std::size_t> high_byte_;  // Its place in a unit, if the text is UTF-16.
};

}  // namespace

Source decode(Source bytes) {
  std::string name = bytes.name;
  return {std::move(name), Decoder(std::move(bytes))};
}

void Charset::convert(std::string& text, std::size_t start) {
  const std::string_view line = std::string_view(text).substr(start);
  if (std::all_of(line.begin(), line.end(), [](char c) { return (c & 0x80) == 0; })) return;
  if (!is_utf8_) is_utf8_ = utf8::is_valid(line.begin(), line.end());
  std::string converted;
  if (*is_utf8_) {
    utf8::replace_invalid(line.begin(), line.end(), std::back_inserter(converted));
  } else {
    // The bytes from 80 to 9F. Every other one is its own code point.
    constexpr std::u16string_view high =
        u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    for (const char c : line) {
      const auto byte = static_cast<unsigned char>(c);
      utf8::append(byte >> 5 == 4 ? high[byte & 31U] : byte, std::back_inserter(converted));
    }
  }
  text.replace(start, line.size(), converted);
}

}  // namespace stones::app
