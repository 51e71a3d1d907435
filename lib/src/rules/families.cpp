#include "rules/families.hpp"

#include <algorithm>
#include <cmath>

#include "arithmetic.hpp"
#include "rules/primes.hpp"

namespace stones::detail {
namespace {

/// The member of a polynomial or triangular family, or some number above 2^64-1.
Wide member(const Family& family, Pile index) {
  if (family.kind == Family::Kind::triangular) return Wide{index} * (Wide{index} + 1) / 2;
  if (index < 2) return index;
  Wide value = 1;
  for (Count done = 0; done < family.parameter && value <= max_u64; ++done) value *= index;
  return value;
}

/// How many members of a polynomial or triangular family are at most `limit`.
Pile count_up_to(const Family& family, Pile limit) {
  const auto size = static_cast<double>(limit);
  const double guess = family.kind == Family::Kind::triangular
                           ? std::sqrt(2 * size)
                           : std::pow(size, 1 / static_cast<double>(family.parameter));
  auto index = static_cast<Pile>(guess);
  while (member(family, index) > limit) --index;
  while (member(family, index + 1) <= limit) ++index;
  return index;
}

}  // namespace

bool Family::is_sparse() const {
  return kind == Kind::geometric || kind == Kind::fibonacci || kind == Kind::factorials;
}

std::vector<Pile> Family::members() const {
  std::vector<Pile> found;
  for (Wide next = scale; next <= max_u64;) {
    found.push_back(static_cast<Pile>(next));
    if (kind == Kind::geometric) next *= parameter;
    if (kind == Kind::factorials) next *= found.size() + 1;
    if (kind == Kind::fibonacci) next += found.size() == 1 ? 1 : found[found.size() - 2];
  }
  return found;
}

Pile Family::largest_up_to(Pile limit) const {
  if (kind != Kind::primes) return static_cast<Pile>(member(*this, count_up_to(*this, limit)));
  while (limit > 0 && !is_prime(limit)) --limit;
  return limit;
}

double Family::estimate_count(Pile limit) const {
  if (kind != Kind::primes) return static_cast<double>(count_up_to(*this, limit));
  const auto size = static_cast<double>(limit);
  return limit < 20 ? size : size / (std::log(size) - 1.1);
}

std::string Family::describe(Pile take) const {
  using std::to_string;
  if (kind == Kind::primes) return "";
  if (!is_sparse()) {
    if (largest_up_to(take) != take) return "";
    const std::string index = to_string(count_up_to(*this, take));
    return kind == Kind::triangular ? "T(" + index + ")" : index + "^" + to_string(parameter);
  }
  const std::vector<Pile> all = members();
  const auto found = std::find(all.begin(), all.end(), take);
  if (found == all.end()) return "";
  const auto index = found - all.begin();
  if (kind == Kind::fibonacci) return "F(" + to_string(index + 2) + ")";
  if (kind == Kind::factorials) return to_string(index + 1) + "!";
  return (scale == 1 ? "" : to_string(scale) + "*") + to_string(parameter) + "^" + to_string(index);
}

}  // namespace stones::detail
