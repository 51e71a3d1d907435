#pragma once

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "stones/types.hpp"

namespace stones {

/// Reads one whole number from 0 to 2^64-1: `37`, `+37`, `37.0`, `1_000`, `10,000`, `2.5E+3`,
/// `2^40`, `2**40`, or any formula of those with `+ - * / ^` and parentheses. Nothing wraps or
/// rounds. Throws InputError for other text, and for `10.000` and `12-25`, which have two readings.
/// Cost: linear in the text.
[[nodiscard]] std::uint64_t parse_number(std::string_view text);

/// The number units / 10^places.
struct Decimal {
  /// The size of `all_units` must be at most 2^64-1.
  constexpr Decimal(Amount all_units = 0, unsigned decimal_places = 0)
      : units(static_cast<std::uint64_t>(all_units < 0 ? -all_units : all_units)),
        places(decimal_places),
        is_negative(all_units < 0) {}

  std::uint64_t units;
  unsigned places;
  bool is_negative;  ///< Never for 0.
};

/// The number in units of the last of so many decimal places, as a game with decimals counts.
/// Throws InputError if it is finer than that, or above 2^64-1 units in size.
[[nodiscard]] Amount to_units(Decimal number, unsigned places);

/// The opposite: 25 units of two places are "0.25".
[[nodiscard]] std::string to_string(Amount units, unsigned places = 0);

/// As parse_number(), but the value may have up to 18 decimal places. It keeps as many as the text
/// is written with, where they fit: `0.10` is 10 units of two places. `1.125` has two readings
/// unless the point `is_decimal`.
[[nodiscard]] Decimal parse_decimal(std::string_view text, bool is_decimal = false);

/// As parse_decimal(), but the value may be negative.
[[nodiscard]] Decimal parse_signed_decimal(std::string_view text, bool is_decimal = false);

}  // namespace stones

/// Streams know no 128-bit numbers. This is a template so that a program's own operator wins.
template <class Traits, std::same_as<stones::Amount> Number>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Number amount) {
  return out << stones::to_string(amount);
}
