#include "output/output.hpp"

#include <algorithm>

#include "platform/platform.hpp"

namespace stones::app {

void Output::write(std::string_view text) {
  if (text.size() <= capacity / 2) {
    write_in_place(text.size(),
                   [&](char* out) { return std::copy(text.begin(), text.end(), out); });
  } else {
    flush();
    const std::lock_guard lock(sending_);
    send(text);
  }
}

void Output::flush() {
  const std::lock_guard lock(sending_);
  send({buffer_.get(), used_.exchange(0)});
}

bool Output::is_flush_due() {
  const auto now = std::chrono::steady_clock::now();
  if (used_ < capacity / 2 && now - last_due_ < std::chrono::milliseconds(5)) return false;
  last_due_ = now;
  return true;
}

void Output::send(std::string_view text) {
  if (text.empty()) return;
  if (destination_.is_terminal()) {
    console_.without_progress([&] { destination_.write(text); });
  } else {
    destination_.write(text);
  }
}

void Output::commit() {
  flush();
  destination_.commit();
}

void Output::abandon() noexcept {
  try {
    flush();
  } catch (...) {
    return;  // The first error is the one to report.
  }
}

std::optional<std::string> Output::keep_unfinished() noexcept {
  try {
    flush();
    return destination_.keep_unfinished();
  } catch (...) {
    return std::nullopt;  // The first error is the one to report.
  }
}

std::optional<std::string> Output::rescue() {
  sending_.lock();
  const std::string_view held(buffer_.get(), used_);
  send(held.substr(0, held.rfind('\n') + 1));
  return destination_.keep_unfinished();
}

void Output::end_if_reader_left() const {
  if (destination_.reader_left()) platform::die_of_closed_pipe();
}

}  // namespace stones::app
