#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stones/types.hpp"

namespace stones::app {

/// Bytes to read, and what messages call them.
struct Source {
  std::string name;
  std::function<std::size_t(std::span<char>)> read;  ///< Fills part of a buffer; 0 is the end.

  /// `text` must outlive the source.
  static Source of_text(std::string name, std::string_view text) {
    return {std::move(name), [text](std::span<char> buffer) mutable {
              const std::size_t size = text.copy(buffer.data(), buffer.size());
              text.remove_prefix(size);
              return size;
            }};
  }
};

/// A stream of numbers. next() throws InputError for text that is not one.
class Numbers {
 public:
  Numbers() = default;
  Numbers(const Numbers&) = delete;
  Numbers& operator=(const Numbers&) = delete;
  virtual ~Numbers() = default;

  std::optional<Pile> next() {
    Pile number = 0;
    return read(number) ? std::optional(number) : std::nullopt;
  }

  /// After next(), may append numbers that need no waiting and hold no error, until there are
  /// `size`. It only saves time.
  virtual void append_ready(std::vector<Pile>& /*numbers*/, std::size_t /*size*/) {}

  /// The start of a message about the last number: "FILE, line N: ".
  [[nodiscard]] virtual std::string where() const = 0;

 private:
  /// An optional that crosses a call goes through memory, which would double the cost of a number.
  virtual bool read(Pile& number) = 0;
};

}  // namespace stones::app
