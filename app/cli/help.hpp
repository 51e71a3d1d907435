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
    "Numbers run from 0 to 2^64-1, and may be written 1_000, 1e6, 2^40 or 10^18+9.\n"
    "A SET is a comma-separated union of 25, 1..3, 2^k, 25*100^k, k^3, squares,\n"
    "cubes, triangular, fibonacci, factorials, primes and @FILE.";

inline constexpr std::string_view status_description =
    "0 done, 1 no play exists, 2 bad usage or input, 3 stopped by a limit,\n"
    "4 cannot read or write a file.";

/// Such as "-o, --output FILE".
std::string option_synopsis(const Option& option);

std::string program_help();
std::string command_help(const Command& command);

}  // namespace stones::app
