#pragma once

#include <cstdint>
#include <string_view>

namespace stones {

/// Reads one whole number from 0 to 2^64-1: `37`, `+37`, `37.0`, `1_000`, `10,000`, `2.5E+3`,
/// `2^40`, `2**40`, or any formula of those with `+ - * / ^` and parentheses. Nothing wraps or
/// rounds. Throws InputError for other text, and for `10.000` and `12-25`, which have two readings.
/// Cost: linear in the text.
[[nodiscard]] std::uint64_t parse_number(std::string_view text);

}  // namespace stones
