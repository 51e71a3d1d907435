#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "stones/types.hpp"

// Shared by the parts of the search for bases 2 and 3.
namespace stones::detail {

/// 3^40 is the last power of 3 below 2^64.
inline constexpr std::size_t ternary_digits = 41;

inline constexpr std::array<Pile, ternary_digits> powers_of_three = [] {
  std::array<Pile, ternary_digits> powers{1};
  for (std::size_t at = 1; at < powers.size(); ++at) powers[at] = 3 * powers[at - 1];
  return powers;
}();

inline unsigned ternary_digit_sum(Pile number) {
  constexpr unsigned group = 729;
  static constexpr std::array<std::uint8_t, group> sums = [] {
    std::array<std::uint8_t, group> table{};
    for (unsigned at = 1; at < group; ++at) {
      table[at] = static_cast<std::uint8_t>(table[at / 3] + at % 3);
    }
    return table;
  }();
  unsigned sum = 0;
  for (; number > 0; number /= group) sum += sums[number % group];
  return sum;
}

/// How many moves take powers of 2, and how many powers of 3.
struct TwoThreeQuota {
  Count twos;
  Count threes;

  /// Whether exactly these moves can take the two totals. X is a sum of exactly m powers of b if
  /// and only if digitsum(X) <= m <= X and m = X (mod b - 1).
  [[nodiscard]] bool takes(Pile by_twos, Pile by_threes) const {
    const auto fits = [](Pile total, Count digits, Count moves) {
      return digits <= moves && moves <= total;
    };
    return fits(by_twos, static_cast<Count>(std::popcount(by_twos)), twos) &&
           by_threes % 2 == threes % 2 && fits(by_threes, ternary_digit_sum(by_threes), threes);
  }
};

}  // namespace stones::detail
