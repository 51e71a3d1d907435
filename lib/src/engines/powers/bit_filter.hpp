#pragma once

#include <cstddef>

#include "stones/types.hpp"

namespace stones::detail {

/// A number passes if the fewest bits of any in (number - span, number] are below `too_many`.
struct BitTest {
  Pile span;
  unsigned shift;  ///< The bit width of the span.
  Pile too_many;
};

/// A list that keeps the numbers that pass its test.
struct PassingList {
  BitTest test;
  Pile* end;
};

/// How many cells past their ends a filter may read its rests, and scribble on what it keeps.
inline constexpr std::size_t filter_overrun = 8;

/// Offers each rest - take - i * step to lists[i]. Cost: no branch for any rest.
using KeepPassing = void(const Pile* rests, std::size_t count, Pile take, Pile step,
                         PassingList* lists);

/// For one list, or three.
template <std::size_t Lists>
KeepPassing* widest_keep_passing();

}  // namespace stones::detail
