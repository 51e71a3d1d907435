#include "bags/ways_table.hpp"

#include "counts/count_grid.hpp"
#include "counts/plain_tables.hpp"

namespace stones::detail {
namespace {

CountCells copy_of(const CountCells& cells) {
  return cells.sample(0, 1, cells.size(), cells.size());
}

/// Adds `times` copies of the row to it, by doubling.
void add_copies(CountCells& cells, Count times) {
  for (CountCells power = copy_of(cells); times > 0; times /= 2) {
    if (times % 2 == 1) cells.add(0, power, 0, cells.size());
    cells.make_room();
    if (times == 1) break;
    CountCells same = copy_of(power);
    power.add(0, same, 0, cells.size());
    power.make_room();
  }
}

}  // namespace

WaysTable::WaysTable(std::vector<Item> items, const Shape& shape)
    : shape_(shape), items_(std::move(items)) {
  set_zeros_aside();
  if (shape.is_of_lightest) {
    lay_out_lightest();
    return;
  }
  if (reach(-1) == boundless) sign_ = -1;
  for (Item& item : items_) item.take *= sign_;
  const auto [low, high] = std::minmax({shape.low * sign_, shape.high * sign_});
  for (Item& item : items_) {
    serves_ &= !shape.ordered || item.supply == unlimited;
    if (item.take > 0 || item.weight > 0) continue;
    // A row is summed only upwards. So start with the item's whole supply, and let a positive take
    // stand for putting one back.
    serves_ &= item.supply != unlimited;
    origin_ = bounded(origin_ + bounded_product(item.take, item.supply));
    item.take = -item.take;
  }
  // The positive takes come first, so the totals rise and then fall, and never come back once they
  // have left the columns. In order, they may fall first.
  std::stable_partition(items_.begin(), items_.end(),
                        [](const Item& item) { return item.take > 0; });
  const Signed fall = reach(-1);
  first_ = shape.ordered ? -fall : std::min(origin_, std::max(low, origin_ - fall));
  columns_ = std::max(std::min(origin_ + reach(1), high + fall), origin_) - first_ + 1;
}

/// A 0 that weighs nothing is in a bag any number of times, which multiplies every count. A
/// lightest bag has all or none of any other 0. Either changes the orders in a way that no factor
/// tells.
void WaysTable::set_zeros_aside() {
  std::erase_if(items_, [&](const Item& item) {
    if (item.take != 0 || (item.weight != 0 && !shape_.is_of_lightest)) return false;
    serves_ &= item.weight > 0 || (!shape_.ordered && item.supply != unlimited);
    if (item.weight == 0) idle_supplies_.push_back(item.supply);
    return true;
  });
}

/// The positive takes come first, so the totals rise by at most what the others can give back.
void WaysTable::lay_out_lightest() {
  first_ = shape_.low;
  columns_ = std::min(shape_.high + reach(-1), reach(1)) - first_ + 1;
  std::erase_if(items_, [&](const Item& item) { return size_of(item.take) >= columns_; });
  Signed most_weight = 0;
  for (const Item& item : items_) {
    const Signed uses = columns_ / size_of(item.take);
    serves_ &= !shape_.ordered || (item.take > 0 && first_ == 0 && item.supply >= uses);
    most_weight = std::max(most_weight, bounded_product(size_of(item.weight), uses + 1));
  }
  serves_ &= most_weight >> 29 == 0;  // Up and down again, no weight reaches 2^30.
}

Signed WaysTable::reach(int sign) const {
  Signed by_supply = 0;
  Signed by_weight = 0;
  for (const Item& item : items_) {
    if (item.weight < 0) by_weight = boundless;
    if (item.take * sign <= 0) continue;
    const Signed size = size_of(item.take);
    const Signed all = item.supply == unlimited ? boundless : bounded_product(size, item.supply);
    by_supply = bounded(by_supply + all);
    by_weight = std::max(
        by_weight, item.weight <= 0
                       ? boundless
                       : bounded_product(size, shape_.heaviest / item.weight +
                                                   (shape_.heaviest % item.weight == 0 ? 0 : 1)));
  }
  return std::min(by_supply, by_weight);
}

std::optional<CountMethod::Price> WaysTable::price() const {
  const Signed cells = bounded_product(columns_, rows());
  if (!serves_ || cells >> 31 != 0) return std::nullopt;
  const Signed per_item = shape_.is_of_lightest ? cells / 8
                          : shape_.ordered      ? cells
                                                : cells / 4 + 5 * shape_.heaviest;
  return {{static_cast<double>(cells + per_item * std::ssize(items_)), static_cast<double>(cells)}};
}

CountCells WaysTable::count(CountedPiles piles, const std::vector<Selection::Range>* weights,
                            const Arithmetic& arithmetic) const {
  CountCells cells =
      shape_.is_of_lightest ? count_lightest(arithmetic) : count_by_weight(arithmetic);
  for (const Count supply : idle_supplies_) add_copies(cells, supply);
  CountCells counts(arithmetic, piles.size());
  for (std::size_t index = 0; index < piles.size(); ++index) {
    const Signed column = piles.total(index) * sign_ - first_;
    const Answer answer = piles[index].moves;
    if (!answer || column < 0 || column >= columns_) continue;
    const auto add_rows = [&](Signed least, Signed most) {
      for (Signed row = least; row <= std::min(most, rows() - 1); ++row) {
        counts.add(index, cells, static_cast<std::size_t>(row * columns_ + column), 1);
      }
    };
    if (rows() == 1) {
      add_rows(0, 0);
    } else if (weights != nullptr) {
      for (const auto [least, most] : *weights) add_rows(least, most);
    } else {
      add_rows(*answer, *answer);
    }
  }
  counts.make_room();
  return counts;
}

CountCells WaysTable::count_by_weight(const Arithmetic& arithmetic) const {
  CountCells cells(arithmetic, static_cast<std::size_t>(columns_ * (shape_.heaviest + 1)));
  cells.set(static_cast<std::size_t>(origin_ - first_), 1);
  if (shape_.ordered) {
    fill_in_order(cells);
  } else {
    for (const Item& item : items_) {
      multiply_by(cells, static_cast<std::size_t>(columns_), shape_.heaviest, item);
    }
  }
  return cells;
}

CountCells WaysTable::count_lightest(const Arithmetic& arithmetic) const {
  const auto takes_of = [&](int sign) {
    WeighedTakes takes(&arithmetic.budget);
    for (const Item& item : items_) {
      const auto size = static_cast<Pile>(size_of(item.take));
      if (item.take * sign > 0) {
        takes.push_back({size, size, static_cast<Weight>(item.weight), item.supply});
      }
    }
    std::sort(takes.begin(), takes.end(),
              [](const auto& a, const auto& b) { return a.low < b.low; });
    return takes;
  };
  const auto columns = static_cast<std::size_t>(columns_);
  const WeighedTakes rising = takes_of(1);
  if (shape_.ordered) return count_sequences({&rising, 1}, columns - 1, arithmetic);
  LightestCounts row(arithmetic, columns, true);
  const auto origin = static_cast<std::size_t>(-first_);
  row.start_at(origin);
  add_takes(row, origin + 1, rising);
  if (const WeighedTakes falling = takes_of(-1); !falling.empty()) {
    row.counts.reverse();
    std::reverse(row.weights.begin(), row.weights.end());
    add_takes(row, columns, falling);
    row.counts.reverse();
  }
  return std::move(row.counts);
}

void WaysTable::fill_in_order(CountCells& cells) const {
  std::vector<std::size_t> sources;
  for (Signed row = 0; row <= shape_.heaviest; ++row) {
    for (Signed column = 0; column < columns_; ++column) {
      sources.clear();
      for (const Item& item : items_) {
        const Signed earlier = column - item.take;
        if (item.weight > row || earlier < 0 || earlier >= columns_) continue;
        sources.push_back(static_cast<std::size_t>((row - item.weight) * columns_ + earlier));
      }
      cells.add_up(static_cast<std::size_t>(row * columns_ + column), sources);
    }
  }
}

}  // namespace stones::detail
