#pragma once

#include "arithmetic.hpp"

namespace stones::detail {

/// An exact rational number in lowest terms. Arithmetic throws Overflow above 2^120, which leaves
/// those who use the parts room to add them up.
class Fraction {
 public:
  struct Overflow {};
  static constexpr Signed ceiling = Signed{1} << 120;

  Fraction(Signed whole = 0) : top_(whole) {}  // NOLINT(google-explicit-constructor)

  [[nodiscard]] Signed top() const { return top_; }
  [[nodiscard]] Signed bottom() const { return bottom_; }
  [[nodiscard]] bool is_whole() const { return bottom_ == 1; }

  /// Of a number other than 0.
  [[nodiscard]] Fraction inverse() const {
    return top_ < 0 ? Fraction(-bottom_, -top_) : Fraction(bottom_, top_);
  }

  /// 0 takes only positive exponents.
  [[nodiscard]] Fraction power(Signed exponent) const {
    if (exponent < 0) return inverse().power(-exponent);
    // By then every other base has overflowed, and 0, 1 and -1 only need the parity.
    if (exponent > 128) exponent = 128 + exponent % 2;
    Fraction value = 1;
    for (; exponent > 0; --exponent) value = value * *this;
    return value;
  }

  friend Fraction operator*(Fraction a, Fraction b) {
    const Signed one = common_divisor(a.top_, b.bottom_);
    const Signed other = common_divisor(b.top_, a.bottom_);
    return {times(a.top_ / one, b.top_ / other), times(a.bottom_ / other, b.bottom_ / one)};
  }

  friend Fraction operator+(Fraction a, Fraction b) {
    const Signed shared = common_divisor(a.bottom_, b.bottom_);
    const Signed top = times(a.top_, b.bottom_ / shared) + times(b.top_, a.bottom_ / shared);
    return Fraction(top) * Fraction(1, times(a.bottom_ / shared, b.bottom_));
  }

  friend bool operator==(const Fraction&, const Fraction&) = default;

 private:
  Fraction(Signed top, Signed bottom) : top_(top), bottom_(bottom) {}

  static Signed times(Signed a, Signed b) {
    Signed product = 0;
    if (__builtin_mul_overflow(a, b, &product) || product > ceiling || product < -ceiling) {
      throw Overflow{};
    }
    return product;
  }

  Signed top_;
  Signed bottom_ = 1;
};

}  // namespace stones::detail
