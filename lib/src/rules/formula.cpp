#include "rules/formula.hpp"

#include <algorithm>

#include "arithmetic.hpp"

namespace stones::detail {
namespace {

[[noreturn]] void reject_shape() {
  throw Formula::Fault{
      "is neither a polynomial in one letter nor a product of powers; list its values in an @FILE"};
}

Formula tidied(Formula formula) {
  std::vector<Fraction>& coefficients = formula.coefficients;
  while (coefficients.size() > 1 && coefficients.back() == 0) coefficients.pop_back();
  if (formula.factor == 0) formula.powers.clear();
  if (coefficients.size() > 1 && !formula.powers.empty()) reject_shape();
  if (coefficients.size() > Formula::max_degree + 1) throw Formula::Fault{"has a degree above 64"};
  return formula;
}

char shared_letter(const Formula& left, const Formula& right) {
  if (left.coefficients.size() == 1) return right.letter;
  if (right.coefficients.size() > 1 && left.letter != right.letter) reject_shape();
  return left.letter;
}

bool is_bare_product(const Formula& formula) {
  return !formula.powers.empty() && formula.coefficients[0] == 0;
}

Pile as_base(Fraction base) {
  if (!base.is_whole()) reject_shape();
  if (base.top() < 2) throw Formula::Fault{"has a base below 2; a base must be 2 or more"};
  if (base.top() > max_u64) throw Fraction::Overflow{};
  return static_cast<Pile>(base.top());
}

Fraction raise_number(Fraction base, Fraction exponent) {
  if (!exponent.is_whole()) throw Formula::Fault{"has a fractional exponent"};
  if (base == 0 && exponent.top() <= 0) throw Formula::Fault{"has no value; write a whole number"};
  return base.power(exponent.top());
}

Formula multiply_products(Formula left, const Formula& right) {
  for (const Formula::Power& power : right.powers) {
    for (const Formula::Power& twin : left.powers) {
      if (twin.letter != power.letter) continue;
      throw Formula::Fault{"is ambiguous: it could mean " +
                           std::to_string(as_base(Fraction(twin.base) * power.base)) + "^" +
                           twin.letter + " or " + std::to_string(twin.base) + "^a*" +
                           std::to_string(power.base) + "^b; write one of those"};
    }
    left.powers.push_back(power);
  }
  left.factor = left.factor * right.factor;
  return left;
}

}  // namespace

Formula add(Formula left, const Formula& right) {
  if (!left.powers.empty() && !right.powers.empty()) reject_shape();
  if (left.powers.empty()) {
    left.powers = right.powers;
    left.factor = right.factor;
  }
  left.letter = shared_letter(left, right);
  left.coefficients.resize(std::max(left.coefficients.size(), right.coefficients.size()));
  for (std::size_t degree = 0; degree < right.coefficients.size(); ++degree) {
    left.coefficients[degree] = left.coefficients[degree] + right.coefficients[degree];
  }
  return tidied(std::move(left));
}

Formula multiply(Formula left, Formula right) {
  if (is_bare_product(left) && is_bare_product(right)) return multiply_products(left, right);
  if (left.powers.empty()) std::swap(left, right);
  if (!left.powers.empty() && !right.is_number()) reject_shape();
  Formula product{std::vector<Fraction>(left.coefficients.size() + right.coefficients.size()),
                  shared_letter(left, right), left.powers, left.factor * right.coefficients[0]};
  for (std::size_t one = 0; one < left.coefficients.size(); ++one) {
    for (std::size_t other = 0; other < right.coefficients.size(); ++other) {
      Fraction& sum = product.coefficients[one + other];
      sum = sum + left.coefficients[one] * right.coefficients[other];
    }
  }
  return tidied(std::move(product));
}

Formula divide(const Formula& left, const Formula& right) {
  if (!right.is_number()) reject_shape();
  if (right.coefficients[0] == 0) throw Formula::Fault{"divides by zero"};
  return multiply(left, {{right.coefficients[0].inverse()}});
}

Formula raise(const Formula& base, const Formula& exponent) {
  if (!exponent.powers.empty()) {
    throw Formula::Fault{"is a power of a power; list its values in an @FILE"};
  }
  const Fraction constant = exponent.coefficients[0];
  if (base.is_number()) {
    const Fraction root = base.coefficients[0];
    if (exponent.is_number()) return {{raise_number(root, constant)}};
    if (exponent.coefficients.size() > 2) reject_shape();
    const Pile ratio = as_base(raise_number(as_base(root), exponent.coefficients[1]));
    return {{0}, 0, {{ratio, exponent.letter}}, raise_number(root, constant)};
  }
  if (!exponent.is_number() || !constant.is_whole()) reject_shape();
  if (constant.top() < 1) throw Formula::Fault{"has no members: an exponent must be 1 or more"};
  Formula result = base;
  if (is_bare_product(base)) {
    for (auto& power : result.powers) power.base = as_base(raise_number(power.base, constant));
    result.factor = raise_number(base.factor, constant);
    return result;
  }
  for (Signed done = 1; done < constant.top(); ++done) result = multiply(result, base);
  return result;
}

Pile whole_value(const Formula& number) {
  const Fraction value = number.coefficients[0];
  if (value.top() < 0) throw Formula::Fault{"is negative; numbers start at 0"};
  if (value.top() / value.bottom() > max_u64) {
    throw Formula::Fault{"is too large; the largest number is 2^64-1 = 18446744073709551615"};
  }
  if (!value.is_whole()) throw Formula::Fault{"is fractional; write a whole number"};
  return static_cast<Pile>(value.top());
}

}  // namespace stones::detail
