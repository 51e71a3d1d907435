#pragma once

#include <optional>

#include "cli/arguments.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// Reads --only.
std::optional<Selection> read_selection(const Arguments& arguments);

}  // namespace stones::app
