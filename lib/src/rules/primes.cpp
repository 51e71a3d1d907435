#include "rules/primes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "arithmetic.hpp"

namespace stones::detail {
namespace {

// No composite below 2^64 passes Miller-Rabin to all these bases, and none below 3215031751 to
// the first four.
constexpr std::array<std::uint64_t, 12> small_primes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
constexpr std::uint64_t four_bases_suffice_below = 3215031751;

bool is_strong_probable_prime(std::uint64_t number, std::uint64_t base) {
  const auto times = [number](std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint64_t>(Wide{a} * b % number);
  };
  const int twos = std::countr_zero(number - 1);
  std::uint64_t power = 1;
  for (std::uint64_t exponent = (number - 1) >> twos; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) power = times(power, base);
    base = times(base, base);
  }
  if (power == 1) return true;
  for (int squarings = 0; squarings < twos; ++squarings, power = times(power, power)) {
    if (power == number - 1) return true;
  }
  return false;
}

}  // namespace

bool is_prime(std::uint64_t number) {
  if (number < 2) return false;
  for (const std::uint64_t prime : small_primes) {
    if (number % prime == 0) return number == prime;
  }
  const std::size_t bases = number < four_bases_suffice_below ? 4 : small_primes.size();
  return std::all_of(small_primes.begin(), small_primes.begin() + bases,
                     [&](std::uint64_t base) { return is_strong_probable_prime(number, base); });
}

}  // namespace stones::detail
