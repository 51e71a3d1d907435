#pragma once

#include "arithmetic.hpp"
#include "stones/errors.hpp"

namespace stones::detail {

[[noreturn]] inline void reject_overflow() {
  throw LimitError(LimitError::Cause::overflow,
                   "a cost, a total or a number of moves is above 2^64-1 units");
}

/// The same number in 64 bits. Throws LimitError if it does not fit.
inline std::uint64_t checked(Wide number) {
  if (number > max_u64) reject_overflow();
  return static_cast<std::uint64_t>(number);
}

}  // namespace stones::detail
