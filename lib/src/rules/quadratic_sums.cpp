#include "rules/quadratic_sums.hpp"

#include <algorithm>

#include "arithmetic.hpp"
#include "numbers/factors.hpp"

namespace stones::detail {
namespace {

/// Each x with x^2 + y^2 = squares, with its y, by falling x. A walk over plays asks again for each
/// play, so the latest list is kept.
const std::vector<std::pair<Wide, Wide>>& roots_of(Wide squares, std::uint64_t& steps) {
  thread_local Wide listed = 0;
  thread_local std::vector<std::pair<Wide, Wide>> roots;
  if (squares == listed) return roots;
  listed = 0;
  roots = sums_of_two_squares(squares, steps);
  for (std::size_t at = roots.size(); at-- > 0;) {
    const auto [x, y] = roots[at];
    roots.emplace_back(y, x);
  }
  std::sort(roots.rbegin(), roots.rend());
  listed = squares;
  return roots;
}

}  // namespace

std::optional<QuadraticSums> QuadraticSums::of(const Polynomial& polynomial) {
  if (polynomial.degree() != 2) return std::nullopt;
  const Signed a = polynomial.numerator()[2];
  const Signed b = polynomial.numerator()[1];
  const Signed c = polynomial.numerator()[0];
  const auto is_within = [](Signed part, int bits) { return std::max(part, -part) >> bits == 0; };
  if (a > 1 << 17 || !is_within(b, 34) || !is_within(c, 34) ||
      !is_within(polynomial.divisor(), 20)) {
    return std::nullopt;
  }
  return QuadraticSums(common_divisor(2 * a, b), 4 * a * polynomial.divisor(), b * b - 4 * a * c);
}

Pile QuadraticSums::largest_in_sum(const Family& family, Pile limit, Pile total, Count turns,
                                   std::uint64_t& steps) const {
  const Pile largest = family.largest_up_to(limit);
  if (turns < 2 || turns > 4 || largest == 0) return largest;
  const Signed sum = scale_ * total + shift_ * turns;  // Below 2^103 + 2^71 in size.
  if (sum < 0 || sum % (unit_ * unit_) != 0) return 0;
  auto squares = static_cast<Wide>(sum / (unit_ * unit_));
  if (squares >= factoring_limit || squares == 0) return largest;

  // No root here is above that of a member or of the sum, so the product is below 2^104.
  const auto largest_with_root_up_to = [&](Wide root) {
    const Signed value = (static_cast<Signed>(root * root) * unit_ * unit_ - shift_) / scale_;
    return value < 0 ? 0 : family.largest_up_to(clamp_to_u64(static_cast<Wide>(value)));
  };

  const Wide root = square_root(static_cast<Wide>((scale_ * largest + shift_) / (unit_ * unit_)));

  // Factoring lists every pair of roots, but not each root belongs to a member.
  if (turns == 2) {
    const auto& roots = roots_of(squares, steps);
    auto pair = std::partition_point(roots.begin(), roots.end(),
                                     [&](const auto& both) { return both.first > root; });
    for (; pair != roots.end(); ++pair) {
      const Pile one = largest_with_root_up_to(pair->first);
      const Pile other = largest_with_root_up_to(pair->second);
      steps += 10;
      if (one != 0 && other != 0 && Wide{one} + other == total) return one;
    }
    return 0;
  }

  // An odd square is 1 modulo 8. So three squares that make a multiple of 4, or four that make a
  // multiple of 8, all have even roots, and no three make 7 modulo 8.
  Wide stride = 1;
  for (; squares % (turns == 3 ? 4 : 8) == 0; squares /= 4) stride *= 2;
  if (turns == 3 && squares % 8 == 7) return 0;
  return largest_with_root_up_to(root / stride * stride);
}

}  // namespace stones::detail
