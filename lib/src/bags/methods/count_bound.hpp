#pragma once

#include <span>

#include "rules/item.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// What a 0-1 knapsack may hold: some copies of an item, with a size and a value above 0.
struct Piece {
  Signed size;
  Signed value;
  std::size_t item;
  Signed copies;  ///< Negative if to put the piece in is to leave those copies out.
};

/// A value that no filling exceeds, unless it is `known`, which one has. It is boundless if the
/// number of copies tells nothing.
Signed bound_by_count(std::span<const Piece> pieces, Signed capacity, Signed known, Meter& meter);

}  // namespace stones::detail
