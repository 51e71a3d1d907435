#include "input/encoding.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace stones::app {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";
constexpr char32_t replacement = 0xFFFD;

char* put_utf8(char* out, char32_t code) {
  const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<unsigned, 4> lead{0, 0xC0, 0xE0, 0xF0};
  *out++ = static_cast<char>(lead[more] | code >> 6 * more);
  for (unsigned left = more; left-- > 0;) {
    *out++ = static_cast<char>(0x80 | (code >> 6 * left & 0x3F));
  }
  return out;
}

class Decoder {
 public:
  explicit Decoder(std::function<std::size_t(std::span<char>)> read) : read_(std::move(read)) {}

  std::size_t operator()(std::span<char> buffer) {
    if (!std::exchange(started_, true)) read_mark();
    if (utf16_) return read_utf16(buffer);
    if (pending_.empty()) return ended_ ? 0 : read_(buffer);
    const std::size_t size = pending_.copy(buffer.data(), buffer.size());
    pending_.erase(0, size);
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

  [[nodiscard]] char32_t unit_at(std::size_t at) const {
    const auto byte = [&](std::size_t index) -> char32_t {
      return static_cast<unsigned char>(pending_[at + index]);
    };
    return byte(high_byte_) << 8 | byte(1 - high_byte_);
  }

  /// How many bytes the character at `at` needs.
  [[nodiscard]] std::size_t length_at(std::size_t at) const {
    return at + 2 <= pending_.size() && (unit_at(at) & 0xFC00) == 0xD800 ? 4 : 2;
  }

  std::size_t read_utf16(std::span<char> buffer) {
    while (!ended_ && pending_.size() < length_at(0)) read_more();
    char* out = buffer.data();
    std::size_t at = 0;
    while (at + length_at(at) <= pending_.size() && out + 4 <= buffer.data() + buffer.size()) {
      char32_t code = unit_at(at);
      if (length_at(at) == 4 && (unit_at(at + 2) & 0xFC00) == 0xDC00) {
        at += 2;
        code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(at) & 0x3FF);
      }
      out = put_utf8(out, (code & ~char32_t{0x7FF}) == 0xD800 ? replacement : code);
      at += 2;
    }
    if (at == 0 && !pending_.empty()) {
      // The file ends inside a character, unless that byte is a closing Ctrl-Z.
      out = put_utf8(out, pending_ == "\x1A" ? char32_t{0x1A} : replacement);
      at = pending_.size();
    }
    pending_.erase(0, at);
    return static_cast<std::size_t>(out - buffer.data());
  }

  std::function<std::size_t(std::span<char>)> read_;
  std::string pending_;
  bool started_ = false;
  bool ended_ = false;
  bool utf16_ = false;
  std::size_t high_byte_ = 0;
};

}  // namespace

Source decode(Source bytes) { return {std::move(bytes.name), Decoder(std::move(bytes.read))}; }

}  // namespace stones::app
