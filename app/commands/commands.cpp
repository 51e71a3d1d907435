#include "commands/commands.hpp"

#include <array>

namespace stones::app {

std::span<const Command> all_commands() {
  static const std::array commands{solve_command(), judge_command(), table_command(),
                                   path_command(),  stats_command(), find_command(),
                                   gen_command(),   check_command(), pack_command()};
  return commands;
}

}  // namespace stones::app
