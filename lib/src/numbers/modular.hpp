#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "arithmetic.hpp"

namespace stones::detail {

/// Arithmetic modulo any number from 1 to 2^64-1. Operands are below it, except where it says so.
struct Modular {
  std::uint64_t modulus;

  [[nodiscard]] std::uint64_t minus(std::uint64_t a, std::uint64_t b) const {
    return a - b + (a < b ? modulus : 0);
  }

  [[nodiscard]] std::uint64_t plus(std::uint64_t a, std::uint64_t b) const {
    return minus(a, modulus - b);
  }

  /// Of any number.
  [[nodiscard]] std::uint64_t reduce(Wide number) const {
    return number >> 64 == 0 ? static_cast<std::uint64_t>(number) % modulus
                             : static_cast<std::uint64_t>(number % modulus);
  }

  /// Of any two numbers.
  [[nodiscard]] std::uint64_t times(std::uint64_t a, std::uint64_t b) const {
    return reduce(Wide{a} * b);
  }

  [[nodiscard]] std::uint64_t power(std::uint64_t base, std::uint64_t exponent) const {
    std::uint64_t result = 1 % modulus;
    for (; exponent > 0; exponent /= 2, base = times(base, base)) {
      if (exponent % 2 == 1) result = times(result, base);
    }
    return result;
  }

  /// Of any number that is coprime to the modulus, by Euclid's algorithm.
  [[nodiscard]] std::uint64_t inverse(std::uint64_t number) const {
    Signed factor = 0;
    Signed next = 1;
    for (std::uint64_t larger = modulus, smaller = number % modulus; smaller != 0;) {
      factor = std::exchange(next, factor - larger / smaller * next);
      larger = std::exchange(smaller, larger % smaller);
    }
    return static_cast<std::uint64_t>(factor < 0 ? factor + modulus : factor);
  }

  /// The sum of rising[i] * falling[-i] for i below `size`, of any numbers. It has 192 bits, so it
  /// is reduced only once.
  [[nodiscard]] std::uint64_t convolve(const std::uint64_t* rising, const std::uint64_t* falling,
                                       std::size_t size) const {
    Wide low = 0;
    std::uint64_t high = 0;
    for (std::size_t at = 0; at < size; ++at) {
      high += __builtin_add_overflow(low, Wide{rising[at]} * *(falling - at), &low) ? 1U : 0U;
    }
    if (high == 0) return reduce(low);
    return reduce(Wide{reduce(Wide{high} << 64 | low >> 64)} << 64 | (low & max_u64));
  }
};

}  // namespace stones::detail
