#pragma once

#include <string>
#include <string_view>

#include "cli/command.hpp"

namespace stones::app {

inline constexpr std::string_view game_description =
    "Players take stones from a pile in turn, and together want it empty in the\n"
    "fewest moves. By default Alice takes a power of 2, then Bob a power of 3.\n"
    "Every answer is exact; a pile that cannot be emptied answers -1.";

inline constexpr std::string_view notation_description =
    "Numbers run from 0 to 2^64-1, and may be formulas: 1e9+7, 2^64-1, (10^18-1)/9.\n"
    "A SET is a comma-separated union of 25, 1..3, formulas such as 2^k-1, 2^a*3^b\n"
    "and k*(3*k-1)/2, squares, cubes, triangular, fibonacci, factorials, primes and\n"
    "@FILE. 25:3 allows that take three times, and [1..9]:1 each of those once.";

inline constexpr std::string_view status_description =
    "0 done, 1 no play exists, 2 bad usage or input, 3 stopped by a limit,\n"
    "4 cannot read or write a file.";

/// Such as "-o, --output FILE".
std::string option_synopsis(const Option& option);

std::string program_help();
std::string command_help(const Command& command);

}  // namespace stones::app
