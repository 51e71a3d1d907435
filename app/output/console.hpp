#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace stones::app {

/// Writes "stones: message" as one line on standard error.
void print_message(std::string_view message);

/// Tells the user something that bears on no answer.
using Note = std::function<void(const std::string&)>;

/// Standard error: notes, and on a terminal a line of progress. Safe to use from any thread.
class Console {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit Console(bool quiet) : quiet_(quiet) {}
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_progress(); }

  /// A function that prints a note, unless the user asked for quiet.
  Note note_taker();

  /// True a few times a second.
  bool is_update_due();

  /// Says that the next question to the solver is the part of the work from `from` to `to`.
  void begin_part(double from, double to);

  /// `share_done` is of the current part, if known, and `pile` may be empty.
  void show_progress(std::optional<double> share_done, std::optional<Seconds> time_limit,
                     const std::string& pile);

  /// Lets `write` use the terminal, with no progress line in its way.
  void without_progress(const std::function<void()>& write);

 private:
  using Clock = std::chrono::steady_clock;

  void erase_progress();

  bool quiet_;
  std::mutex mutex_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point part_start_ = start_;
  Clock::time_point last_update_ = start_;
  double part_from_ = 0;
  double part_to_ = 1;
  bool showing_ = false;
};

}  // namespace stones::app
