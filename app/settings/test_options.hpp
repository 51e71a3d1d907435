#pragma once

#include <optional>
#include <string>

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "contest/generator.hpp"

// The options that describe a contest's tests.
namespace stones::app {

inline constexpr Option min_n_option{"--min-n", "N", "The smallest pile allowed (default 1)"};
inline constexpr Option max_n_option{"--max-n", "N", "The largest pile allowed (default 10000)"};
inline constexpr Option seed_option{"--seed", "S",
                                    "The same seed gives the same bytes (default 1)"};
inline constexpr Option single_option{"--single", "",
                                      "A test is one pile, with no count before it"};
inline constexpr Option impossible_option{"--impossible", "WORD", "What stands in place of -1"};
inline constexpr Option testset_option{"--testset", "NAME", "Ignored; Polygon passes it"};
inline constexpr Option group_option{"--group", "NAME", "Ignored; Polygon passes it"};

/// All but the kind.
TestPlan read_test_plan(const Arguments& arguments);

void require_bounds_in_order(Pile min_pile, Pile max_pile);

/// An option's value, which must be printable and not blank.
std::optional<std::string> read_line_of_text(const Arguments& arguments, std::string_view name);

std::string read_impossible(const Arguments& arguments);

}  // namespace stones::app
