#pragma once

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "output/console.hpp"
#include "output/destination.hpp"

namespace stones::app {

/// A command's results, buffered.
class Output {
 public:
  static constexpr std::size_t capacity = 1 << 16;

  Output(const std::optional<std::string>& path, Console& console)
      : destination_(path), console_(console) {}

  void write(std::string_view text);

  template <class... Values>
  void print(fmt::format_string<Values...> format, Values&&... values) {
    fmt::memory_buffer text;
    fmt::format_to(fmt::appender(text), format, std::forward<Values>(values)...);
    write({text.data(), text.size()});
  }

  /// Lets put(start) write up to `most` bytes, at most `capacity`, and return their end.
  template <class Put>
  void write_in_place(std::size_t most, const Put& put) {
    if (used_ + most > capacity) flush();
    const char* const end = put(buffer_.get() + used_);
    used_.store(static_cast<std::size_t>(end - buffer_.get()), std::memory_order_release);
  }

  void flush();

  /// Whether the buffer is half full, or has waited for some milliseconds.
  bool is_flush_due();

  /// Ends a run that succeeded.
  void commit();

  /// Ends a run that failed: prints the results so far, but replaces no file.
  void abandon() noexcept;

  /// The same, but if they were meant for a file, keeps them beside it and returns the new name.
  std::optional<std::string> keep_unfinished() noexcept;

  /// The same for the whole lines so far, from any thread, just before the process ends. Whoever
  /// would send more, or calls it again, waits for that end.
  std::optional<std::string> rescue();

  /// Work that has nothing to write yet would not otherwise notice a closed pipe.
  void end_if_reader_left() const;

 private:
  void send(std::string_view text);

  Destination destination_;
  Console& console_;
  std::unique_ptr<char[]> buffer_{new char[capacity]};
  std::atomic<std::size_t> used_ = 0;  // The bytes before it stay as they are until a flush.
  std::mutex sending_;
  std::chrono::steady_clock::time_point last_due_;
};

}  // namespace stones::app
