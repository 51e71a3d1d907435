#pragma once

#include "counts/count_method.hpp"
#include "rules/item.hpp"

namespace stones::detail {

/// For all unordered bags of the items, whatever their weights. Nothing unless each has a supply.
std::optional<CountMethod::Price> price_by_halves(std::span<const Item> items, std::size_t piles);

CountCells count_by_halves(std::span<const Item> items, CountedPiles piles,
                           const Arithmetic& arithmetic);

}  // namespace stones::detail
