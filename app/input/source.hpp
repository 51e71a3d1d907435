#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "stones/types.hpp"

namespace stones::app {

/// No number is longer, so an endless line ends in an error.
inline constexpr std::size_t max_token_bytes = 4096;

/// Bytes to read, and what messages call them.
struct Source {
  std::string name;
  std::function<std::size_t(std::span<char>)> read;  ///< Fills part of a buffer; 0 is the end.

  /// The start of a message: "FILE, line N: ".
  [[nodiscard]] std::string where(Count line) const {
    return name.empty() ? "" : name + ", line " + std::to_string(line) + ": ";
  }

  /// `text` must outlive the source.
  static Source of_text(std::string name, std::string_view text) {
    return {std::move(name), [text](std::span<char> buffer) mutable {
              const std::size_t size = text.copy(buffer.data(), buffer.size());
              text.remove_prefix(size);
              return size;
            }};
  }
};

}  // namespace stones::app
