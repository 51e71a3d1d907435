#pragma once

#include <cstdint>

namespace stones::detail {

/// Exact for every 64-bit number. Cost: at most twelve modular powers.
bool is_prime(std::uint64_t number);

}  // namespace stones::detail
