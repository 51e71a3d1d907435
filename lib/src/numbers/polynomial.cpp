#include "numbers/polynomial.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "arithmetic.hpp"

namespace stones::detail {

Polynomial::Polynomial(const std::vector<Fraction>& coefficients) {
  Fraction divisor = 1;
  for (const Fraction part : coefficients) divisor = divisor * (part * divisor).bottom();
  for (const Fraction part : coefficients) numerator_.push_back((part * divisor).top());
  divisor_ = divisor.top();
}

/// By Horner's rule. For k <= 1 no step passes 65 * 2^120, which fits. For a larger k, each step
/// after a product past 2^124 at least doubles it and takes at most 2^120 off, so it keeps its sign
/// and size.
Signed Polynomial::numerator_at(Signed k) const {
  Signed value = 0;
  for (auto part = numerator_.rbegin(); part != numerator_.rend(); ++part) {
    Signed product = 0;
    if (__builtin_mul_overflow(value, k, &product) ||
        (k > 1 && (product > huge || product < -huge))) {
      return value < 0 ? -huge : huge;
    }
    value = product + *part;
  }
  return std::clamp(value, -huge, huge);
}

/// The derivatives at k are, but for factorials, the coefficients of p(x + k). Once none is
/// negative, a further shift only adds to them, so the first such k can be found by bisection.
std::optional<std::uint64_t> Polynomial::rises_from(std::uint64_t limit) const {
  const auto may_fall_at = [&](std::uint64_t k) {
    std::vector<Fraction> shifted(numerator_.begin(), numerator_.end());
    shifted[0] = 0;
    for (std::size_t done = 0; done < degree(); ++done) {
      for (std::size_t index = degree(); index-- > std::max<std::size_t>(done, 1);) {
        shifted[index] = shifted[index] + shifted[index + 1] * k;
      }
    }
    return std::any_of(shifted.begin(), shifted.end(),
                       [](Fraction part) { return part.top() < 0; });
  };
  if (!may_fall_at(0)) return 0;
  const std::uint64_t last_falling = last_where_near(0, 0, limit, may_fall_at);
  return last_falling == limit ? std::nullopt : std::optional(last_falling + 1);
}

/// Both factors are below the modulus, so their product is below 2^126.
std::uint64_t Polynomial::residue_at(Signed k, std::uint64_t modulus) const {
  const Signed argument = k % modulus;
  Signed value = 0;
  for (auto part = numerator_.rbegin(); part != numerator_.rend(); ++part) {
    value = (value * argument + *part % modulus + modulus) % modulus;
  }
  return static_cast<std::uint64_t>(value);
}

/// Every value of p is a whole combination of p(0), ..., p(degree), so what divides those divides
/// all. A prime that occurs there as often as in the divisor rules no k out. The others do, with
/// the period of their powers in the divisor.
std::uint64_t Polynomial::period_of_whole_values() const {
  const auto divisor = static_cast<std::uint64_t>(divisor_);
  std::uint64_t divides_all = divisor;
  for (std::size_t k = 0; k <= degree(); ++k) {
    divides_all = std::gcd(divides_all, residue_at(k, divisor));
  }
  std::uint64_t harmless = divisor;
  for (std::uint64_t shared = 0; (shared = std::gcd(harmless, divisor / divides_all)) > 1;) {
    harmless /= shared;
  }
  return divisor / harmless;
}

std::optional<Polynomial::WholeValues> Polynomial::whole_values(
    Signed start, std::uint64_t longest_period) const {
  assert(divisor_ >> 63 == 0 && longest_period >> 32 == 0);
  WholeValues whole{period_of_whole_values(), {}};
  const std::uint64_t period = whole.period;
  if (period > longest_period) return std::nullopt;

  // The value, and its differences of each order, modulo the period.
  const auto reduced = [period](std::uint64_t sum) { return sum >= period ? sum - period : sum; };
  std::vector<std::uint64_t> differences;
  for (std::size_t ahead = 0; ahead <= degree(); ++ahead) {
    differences.push_back(residue_at(start + ahead, period));
  }
  for (std::size_t order = 1; order <= degree(); ++order) {
    for (std::size_t at = degree(); at >= order; --at) {
      differences[at] = reduced(differences[at] + period - differences[at - 1]);
    }
  }
  for (std::uint32_t ahead = 0; ahead < period; ++ahead) {
    if (differences[0] == 0) whole.offsets.push_back(ahead);
    for (std::size_t order = 0; order < degree(); ++order) {
      differences[order] = reduced(differences[order] + differences[order + 1]);
    }
  }
  return whole;
}

}  // namespace stones::detail
