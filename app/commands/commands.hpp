#pragma once

#include "cli/command.hpp"

namespace stones::app {

Command solve_command();
Command judge_command();
Command table_command();
Command path_command();
Command stats_command();
Command find_command();
Command gen_command();
Command check_command();
Command pack_command();

}  // namespace stones::app
