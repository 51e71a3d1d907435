#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "numbers/fraction.hpp"
#include "stones/types.hpp"

namespace stones::detail {

/// A formula, multiplied out: a number, a polynomial in one letter, or
/// factor * base^letter * ... + a number.
struct Formula {
  static constexpr std::size_t max_degree = 64;
  static constexpr int max_depth = 32;

  /// Thrown with what is wrong, worded to follow the quoted text.
  struct Fault {
    std::string why;

    /// The whole message, in which a long text is cut short.
    [[nodiscard]] std::string about(std::string_view text) const;
  };

  struct Power {
    Pile base;
    char letter;
  };

  std::vector<Fraction> coefficients{0};  ///< By rising degree; the last is 0 only if alone.
  char letter = 0;
  std::vector<Power> powers{};
  Fraction factor = 0;

  [[nodiscard]] bool is_number() const { return coefficients.size() == 1 && powers.empty(); }
};

// Each throws Formula::Fault if the result has none of the shapes, or no value.
Formula add(Formula left, const Formula& right);
Formula multiply(Formula left, Formula right);
Formula divide(const Formula& left, const Formula& right);
Formula raise(const Formula& base, const Formula& exponent);

/// Reads `+ - * / ^`, parentheses, numbers and, with `letters`, letters. Throws Formula::Fault.
Formula parse_formula(std::string_view text, bool letters);

/// The value of a number, if it is from 0 to 2^64-1. Throws Formula::Fault.
Pile whole_value(const Formula& number);

}  // namespace stones::detail
