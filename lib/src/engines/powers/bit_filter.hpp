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

/// How many cells past their ends a filter may read its rests, and scribble on what it keeps.
inline constexpr std::size_t filter_overrun = 8;

/// Appends each rest - take that passes the test to `kept`, and returns the end. Cost: no branch
/// for any rest.
using KeepPassing = Pile*(const Pile* rests, std::size_t count, Pile take, const BitTest& test,
                          Pile* kept);

KeepPassing* widest_keep_passing();

}  // namespace stones::detail
