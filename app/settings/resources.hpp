#pragma once

#include <cstdint>

#include "settings/arguments.hpp"
#include "stones/limits.hpp"

namespace stones::app {

/// The option's value, or else `seconds`; nothing for 0.
std::optional<std::chrono::duration<double>> read_seconds(const Arguments& arguments,
                                                          const char* name, double seconds);

/// The limits of the whole process: --max-memory, --time-limit and --threads.
Limits read_limits(const Arguments& arguments, bool has_default_time_limit);

/// What the solver must leave of `max_memory` for code, stacks and the buffers of input and output.
constexpr std::uint64_t program_memory(std::uint64_t max_memory) {
  return (std::uint64_t{10} << 20) + max_memory / 32;
}

}  // namespace stones::app
