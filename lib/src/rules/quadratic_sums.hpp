#pragma once

#include <cstdint>
#include <optional>

#include "numbers/polynomial.hpp"
#include "rules/families.hpp"

namespace stones::detail {

/// What is known of sums of two, three or four members of a quadratic family.
///
/// For a member m = (a k^2 + b k + c) / d, completing the square gives (2ak + b)^2 = 4ad m + b^2 -
/// 4ac. The left side is (unit * root)^2, where the unit is gcd(2a, b). So some members add up to a
/// total only if the squares of their roots add up to a number that the total fixes.
class QuadraticSums {
 public:
  /// Nothing unless it is a quadratic whose coefficients are small enough to calculate with.
  static std::optional<QuadraticSums> of(const Polynomial& polynomial);

  /// As Family::largest_in_sum(), for the `family` of that polynomial.
  [[nodiscard]] Pile largest_in_sum(const Family& family, Pile limit, Pile total, Count turns,
                                    std::uint64_t& steps) const;

 private:
  QuadraticSums(Signed unit, Signed scale, Signed shift)
      : unit_(unit), scale_(scale), shift_(shift) {}

  Signed unit_;
  Signed scale_;  // 4ad, at most 2^39.
  Signed shift_;  // b^2 - 4ac, below 2^69 in size.
};

}  // namespace stones::detail
