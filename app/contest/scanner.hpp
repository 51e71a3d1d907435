#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "input/source.hpp"

namespace stones::app {

/// A fixed buffer over a source, with a few bytes of lookahead. It reads only when it must.
class Scanner {
 public:
  static constexpr int end = -1;

  explicit Scanner(Source source) : source_(std::move(source)) {}

  [[nodiscard]] const Source& source() const { return source_; }

  /// The byte `offset` ahead, or `end`.
  int peek(std::size_t offset = 0) {
    if (offset >= unread_.size()) fill(offset + 1);
    return offset < unread_.size() ? static_cast<unsigned char>(unread_[offset]) : end;
  }

  /// The next `size` bytes, or fewer at the end.
  std::string_view ahead(std::size_t size) {
    fill(size);
    return unread_.substr(0, size);
  }

  void skip(std::size_t size = 1) { unread_.remove_prefix(size); }

 private:
  static constexpr std::size_t capacity = 1 << 16;

  void fill(std::size_t size) {
    while (!ended_ && unread_.size() < size) {
      const std::size_t kept = unread_.size();
      std::memmove(buffer_.get(), unread_.data(), kept);
      unread_ = {buffer_.get(), kept};
      const std::size_t added = source_.read({buffer_.get() + kept, capacity - kept});
      unread_ = {buffer_.get(), kept + added};
      ended_ = added == 0;
    }
  }

  Source source_;
  std::unique_ptr<char[]> buffer_{new char[capacity]};
  std::string_view unread_{buffer_.get(), 0};
  bool ended_ = false;
};

}  // namespace stones::app
