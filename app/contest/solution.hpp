#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "output/staged_path.hpp"
#include "platform/process.hpp"

namespace stones::app {

/// The program that `test` runs: a command, or a lone source file, which it compiles if need be.
/// A file gets ONLINE_JUDGE and an empty folder for each run, and a command the caller's folder.
class Solution {
 public:
  /// Throws Failure, after the compiler's messages, if the file does not compile.
  explicit Solution(std::vector<std::string> command);

  /// Threads may call it at once. Throws Failure if the program cannot be started.
  [[nodiscard]] platform::Run run(std::string_view input, const platform::RunLimits& limits) const;

 private:
  std::vector<std::string> command_;
  std::optional<StagedPath> folder_;  // For a file.
  mutable std::atomic<std::size_t> runs_ = 0;
};

/// The lines of what a program wrote, each made safe for a terminal and cut short.
std::vector<std::string> shown_lines(std::string_view text);

}  // namespace stones::app
