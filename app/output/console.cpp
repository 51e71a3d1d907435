#include "output/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "platform/platform.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\x1B[K";

void write_error(std::string_view text) {
  std::ignore = platform::write(platform::standard_error, text);  // Nowhere is left to complain.
}

std::string spell(Console::Seconds time) {
  if (time < 100s) return fmt::format("{:.0f} s", std::max(time.count(), 1.0));
  if (time < 100min) return fmt::format("{:.0f} min", time / 1min);
  if (time < 48h) return fmt::format("{:.0f} h", time / 1h);
  return fmt::format("{:.0f} days", time / 24h);
}

}  // namespace

void print_message(std::string_view message) {
  write_error(fmt::format("stones: {}\n", detail::escape(message)));
}

Note Console::note_taker() {
  return [this](const std::string& note) {
    if (!quiet_) without_progress([&] { print_message("note: " + note); });
  };
}

bool Console::is_update_due() {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (now - last_update_ < 200ms) return false;
  last_update_ = now;
  return true;
}

void Console::begin_part(double from, double to) {
  const std::lock_guard lock(mutex_);
  part_start_ = Clock::now();
  part_from_ = from;
  part_to_ = to;
  if (from == 0) start_ = part_start_;  // Time spent waiting for input predicts nothing.
}

void Console::show_progress(std::optional<double> share_done, std::optional<Seconds> time_limit,
                            const std::string& pile) {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  const Seconds elapsed = now - start_;
  if (quiet_ || elapsed < 1s || !platform::shows_progress()) return;

  const double done = part_from_ + (part_to_ - part_from_) * share_done.value_or(0);
  std::string line = "working for " + spell(elapsed);
  if (done > 0) {
    line =
        fmt::format("{:.1f}% done, about {} left", 100 * done, spell(elapsed * (1 - done) / done));
  } else if (time_limit && now - part_start_ < *time_limit) {
    line += ", at most " + spell(*time_limit - (now - part_start_)) + " left";
  }
  if (!pile.empty()) line += ", at pile " + pile;
  write_error(fmt::format("{}stones: {}", erase_line, line));
  showing_ = true;
}

void Console::without_progress(const std::function<void()>& write) {
  const std::lock_guard lock(mutex_);
  erase_progress();
  write();
}

void Console::erase_progress() {
  if (std::exchange(showing_, false)) write_error(erase_line);
}

}  // namespace stones::app
