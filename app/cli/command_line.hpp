#pragma once

#include "cli/arguments.hpp"
#include "cli/command.hpp"

namespace stones::app {

struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;
};

/// Throws InputError for bad usage. The invocation is filled in even then, since it decides how
/// the error is told.
void parse_command_line(std::vector<std::string> words, Invocation& invocation);

}  // namespace stones::app
