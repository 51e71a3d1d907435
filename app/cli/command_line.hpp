#pragma once

#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "settings/arguments.hpp"

namespace stones::app {

struct Invocation {
  Command command;
  Arguments arguments;
  std::string text;  ///< The help or the version, if that is all that is asked for.
};

/// Throws InputError for bad usage. The invocation is filled in even then, since it decides how the
/// error is told.
void parse_command_line(const std::vector<std::string>& words, Invocation& invocation);

}  // namespace stones::app
