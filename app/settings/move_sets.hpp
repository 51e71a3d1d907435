#pragma once

#include "settings/rules.hpp"

namespace stones::app {

/// The rules as far as the options about takes and amounts give them.
Rules read_move_sets(const Arguments& arguments, const Limits& limits, bool knows_decimals,
                     const Note& note);

}  // namespace stones::app
