#pragma once

#include <CLI/CLI.hpp>
#include <map>
#include <string>
#include <string_view>

#include "commands/commands.hpp"

namespace stones::app {

/// The program's commands and options. The parser, the help, the man page and the completion all
/// come from it.
struct Interface {
  /// If `only` names a command, it defines no other, which makes for a quicker start.
  explicit Interface(std::string_view only = "");

  CLI::App app;
  std::map<const CLI::App*, Command> commands;
};

}  // namespace stones::app
