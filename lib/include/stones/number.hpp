#pragma once

#include <cstdint>
#include <string_view>

namespace stones {

/// Reads one whole number from 0 to 2^64-1: `37`, `+37`, `37.0`, `1_000`, `10,000`, `2.5E+3`,
/// `2^40`, `2**40`, or any formula of those with `+ - * / ^` and parentheses. Nothing wraps or
/// rounds. Throws InputError for other text, and for `10.000` and `12-25`, which have two readings.
/// Cost: linear in the text.
[[nodiscard]] std::uint64_t parse_number(std::string_view text);

/// The number units / 10^places.
struct Decimal {
  std::uint64_t units = 0;
  unsigned places = 0;
  bool is_negative = false;  ///< Never for 0.
};

/// As parse_number(), but the value may have up to 18 decimal places. It keeps as many as the text
/// is written with, where they fit: `0.10` is 10 units of two places. `1.125` has two readings
/// unless the point `is_decimal`.
[[nodiscard]] Decimal parse_decimal(std::string_view text, bool is_decimal = false);

/// As parse_decimal(), but the value may be negative.
[[nodiscard]] Decimal parse_signed_decimal(std::string_view text, bool is_decimal = false);

}  // namespace stones
