#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "arithmetic.hpp"

namespace stones::detail {

/// Below this, the primality test is a proof.
inline constexpr Wide factoring_limit = Wide{1} << 81;

/// Exact below factoring_limit. Cost: at most thirteen modular powers.
bool is_prime(Wide number);

/// The square root, rounded down.
Wide square_root(Wide number);

/// Each (x, y) with x >= y >= 0 and x^2 + y^2 = number, for a number below factoring_limit. Adds
/// its work to `steps`. Cost: factoring, about the fourth root of the number at worst.
std::vector<std::pair<Wide, Wide>> sums_of_two_squares(Wide number, std::uint64_t& steps);

}  // namespace stones::detail
