#pragma once

#include "settings/rules.hpp"

namespace stones::app {

/// The rules as far as --bases or --moves, --supply, --max-take and --decimals give them.
Rules read_move_sets(const Arguments& arguments, const Limits& limits, bool knows_decimals);

}  // namespace stones::app
