#pragma once

#include <optional>
#include <string>

#include "contest/generator.hpp"
#include "settings/arguments.hpp"
#include "settings/wording.hpp"

// The options that describe a contest's tests.
namespace stones::app {

/// All but the kind.
TestPlan read_test_plan(const Arguments& arguments);

/// Reads --layout or --single, and the options for bounds. With `has_contests_bounds`, a test of
/// bare piles must by default keep to those of the original contest.
TestLayout read_layout(const Arguments& arguments, bool has_contests_bounds = false);

/// An option's value, which must be printable and not blank.
std::optional<std::string> read_line_of_text(const Arguments& arguments, std::string_view name);

/// Reads --possible and --impossible.
Wording read_wording(const Arguments& arguments);

}  // namespace stones::app
