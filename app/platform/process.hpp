#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace stones::app::platform {

/// As on Codeforces.
inline constexpr std::size_t stack_bytes = 256 << 20;

struct RunLimits {
  std::chrono::duration<double> time;  ///< By the clock on the wall.
  std::size_t output_bytes;
  const std::atomic<bool>& abandoned;  ///< Set when the result is no longer wanted.
};

struct Run {
  enum class End { exited, crashed, timed_out, flooded };

  End end = End::exited;
  int status = 0;       ///< If it exited.
  std::string cause{};  ///< If it crashed.
  std::string output{};
  std::string errors{};  ///< Its standard error, or the end of that if it is very long.

  void forget_old_errors() {
    constexpr std::size_t kept = 1 << 20;
    if (errors.size() > 2 * kept) errors.erase(0, errors.size() - kept);
  }
};

/// Runs a program, with no shell, on `input`, in `folder` unless that is empty. As on a judge, it
/// has a large stack and no signal is ignored. Whatever it has started is ended too, on return or
/// when a signal ends this process. Threads may call it at once. Throws std::system_error if the
/// program cannot be started.
Run run_program(const std::vector<std::string>& command, std::string_view input,
                const RunLimits& limits, const std::filesystem::path& folder);

/// What a compiler needs to give a program `stack_bytes`, where run_program() cannot.
std::vector<std::string> flags_for_stack();

/// Programs inherit it. No other thread may be running.
void set_environment(const char* name, const char* value);

}  // namespace stones::app::platform
