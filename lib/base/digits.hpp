#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// Tables spend most of their time on digits, and std::to_chars takes three times as long as this.
namespace stones::detail {

/// The eight digits of a number below 10^8, a byte each, with the first in the lowest. Each step
/// splits all its groups of digits at once, by a multiplication that divides exactly at that size.
constexpr std::uint64_t eight_digits(std::uint64_t number) {
  const std::uint64_t fours = number / 10000 | number % 10000 << 32;
  const std::uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
  const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const std::uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
  return tens | (twos - 10 * tens) << 8;
}

/// Writes the number in decimal, and returns its end. It may use all of 20 bytes.
inline char* put_digits(char* out, std::uint64_t number) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t group = 100'000'000;
  const auto put = [&](std::uint64_t some, bool is_first) {
    const std::uint64_t digits = eight_digits(some);
    const int zeros = is_first ? std::countr_zero(digits | std::uint64_t{1} << 56) / 8 : 0;
    const std::uint64_t text = (digits | 0x3030303030303030) >> 8 * zeros;
    std::memcpy(out, &text, sizeof text);
    out += 8 - zeros;
  };
  if (number >= group * group) put(number / group / group, true);
  if (number >= group) put(number / group % group, number < group * group);
  put(number % group, number < group);
  return out;
}

}  // namespace stones::detail
