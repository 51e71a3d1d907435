#pragma once

#include <cstdint>

#include "cli/arguments.hpp"
#include "stones/limits.hpp"

namespace stones::app {

/// The limits of the whole process: --max-memory, --time-limit and --threads.
Limits read_limits(const Arguments& arguments, bool has_default_time_limit);

/// What the solver must leave of `max_memory` for code, stacks and the buffers of input and output.
constexpr std::uint64_t program_memory(std::uint64_t max_memory) {
  return (std::uint64_t{10} << 20) + max_memory / 32;
}

}  // namespace stones::app
