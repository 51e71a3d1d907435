#pragma once

#include <cassert>

#include "counts/count_cells.hpp"
#include "rules/item.hpp"

namespace stones::detail {

/// Lets the plays in a grid of counts use the item, up to its supply. The grid has a row of `width`
/// totals for each weight up to `heaviest`. The item's weight is not negative, and if it is 0 its
/// take is positive.
///
/// With z for one use, an unlimited item is the series 1 / (1 - z), and a supply s puts 1 - z^(s+1)
/// above that.
inline void multiply_by(CountCells& grid, std::size_t width, Signed heaviest, const Item& item) {
  assert(item.weight > 0 || (item.weight == 0 && item.take > 0));
  using Order = CountCells::Order;
  const auto for_each_row = [&](Signed uses, Order order, const auto& combine) {
    const Signed shift = bounded_product(item.take, uses);
    const Signed rise = bounded_product(item.weight, uses);
    if (size_of(shift) >= width || rise > heaviest) return;
    const auto rows = static_cast<std::size_t>(heaviest + 1 - rise);
    for (std::size_t done = 0; done < rows; ++done) {
      const std::size_t row = order == Order::rising ? done : rows - 1 - done;
      combine((row + static_cast<std::size_t>(rise)) * width +
                  static_cast<std::size_t>(std::max<Signed>(shift, 0)),
              row * width + static_cast<std::size_t>(std::max<Signed>(-shift, 0)),
              width - static_cast<std::size_t>(size_of(shift)));
    }
  };
  const Order order = item.supply == 1 ? Order::falling : Order::rising;
  for_each_row(1, order, [&](std::size_t target, std::size_t source, std::size_t size) {
    grid.add(target, grid, source, size, order);
  });
  if (item.supply != 1 && item.supply != unlimited) {
    for_each_row(Signed{item.supply} + 1, Order::falling,
                 [&](std::size_t target, std::size_t source, std::size_t size) {
                   grid.subtract(target, source, size);
                 });
  }
  grid.make_room();
}

}  // namespace stones::detail
