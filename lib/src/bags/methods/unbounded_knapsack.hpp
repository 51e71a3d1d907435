#pragma once

#include <bit>
#include <cassert>

#include "bags/methods/weight_table.hpp"
#include "engines/table/add_piece.hpp"

namespace stones::detail {

template <class Cell>
constexpr Signed weight_in(Cell cell) {
  return cell >= empty_cell<Cell> / 2 ? no_bag : cell;
}

/// The least weight of every total from 0 up, for unlimited positive takes.
///
/// The items are ranked by their weight for their size, and each cell notes the first item that
/// some lightest bag of its total has. A cell is extended only by that item and the earlier ones.
/// That misses nothing: take the first item out of a lightest bag, and the rest is a lightest bag
/// that can have no earlier one. Once a stretch as long as the largest take notes only the best
/// item, nothing else is ever added again, and the table repeats with that take as its period.
/// Source: Gilmore and Gomory, "The theory and computation of knapsack functions" (1966).
template <class Cell>
class UnboundedKnapsack {
 public:
  /// `seeds` are the least weights of the first totals, if other takes may lower those. Where
  /// totals need only stay below a bound, it `skips_beaten` ones, which weigh more than a lower
  /// one. No part of a best bag is such, but other cells may then be too heavy.
  UnboundedKnapsack(std::vector<Item> items, std::span<const Cell> seeds, bool skips_beaten,
                    MemoryBudget& budget)
      : cells_(budget), firsts_(&budget), skips_beaten_(skips_beaten) {
    std::erase_if(items, [&](const Item& item) {
      return item.take < std::ssize(seeds) &&
             seeds[static_cast<std::size_t>(item.take)] < item.weight;
    });
    std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
      return is_better_buy(a, b) || (!is_better_buy(b, a) && a.take < b.take);
    });
    for (const Item& item : items) {
      assert(item.take > 0 && item.supply == unlimited);
      steps_.push_back({static_cast<std::size_t>(item.take), static_cast<Cell>(item.weight)});
      largest_ = std::max(largest_, steps_.back().take);
    }
    largest_ = std::max(largest_, seeds.size());
    firsts_.assign(std::bit_ceil(largest_ + 1), static_cast<std::uint32_t>(items.size()));
    make_room(largest_ + 1);
    std::copy(seeds.begin(), seeds.end(), cells());
    seeded_ = seeds.size();
  }

  [[nodiscard]] bool reaches(Signed total) const { return repeats_ || total < done_; }

  void grow_to(Signed total, Meter& meter) {
    constexpr std::size_t cells_between_ticks = 256;
    while (!reaches(total)) {
      make_room(done_ + cells_between_ticks + largest_);
      const std::size_t tries = extend(done_ + cells_between_ticks);
      repeats_ = done_ > last_mixed_ + largest_;
      meter.tick(cells_between_ticks + tries / 4);
    }
  }

  /// The total must be reached.
  [[nodiscard]] Signed at(Signed total) const {
    if (total < done_) return weight_in(cells()[static_cast<std::size_t>(total)]);
    if (steps_.empty()) return no_bag;
    const auto [take, weight] = steps_[0];
    const Signed periods = (total - done_) / take + 1;
    const Signed earlier = at(total - periods * take);
    return earlier == no_bag ? no_bag : bounded(earlier + bounded_product(periods, weight));
  }

  /// The same for consecutive totals.
  void read(Signed first, std::span<Signed> weights) const {
    const std::size_t period = steps_.empty() ? weights.size() : steps_[0].take;
    std::size_t index = 0;
    for (; index < weights.size() && (index < period || first + index < done_); ++index) {
      weights[index] = at(first + index);
    }
    for (; index < weights.size(); ++index) {
      const Signed earlier = weights[index - period];
      weights[index] = earlier == no_bag ? no_bag : bounded(earlier + steps_[0].weight);
    }
  }

 private:
  struct Step {
    std::size_t take;
    Cell weight;
  };

  [[nodiscard]] Cell* cells() const { return static_cast<Cell*>(cells_.data()); }

  void make_room(std::size_t size) {
    if (size > room_) {
      cells_.grow_to((size + size / 8) * sizeof(Cell));
      room_ = size + size / 8;
    }
    for (; cleared_ < size; ++cleared_) cells()[cleared_] = empty_cell<Cell>;
  }

  /// Extends the cells before `end`. Returns the number of tries.
  std::size_t extend(std::size_t end) {
    Cell* const cells = this->cells();
    const std::size_t mask = firsts_.size() - 1;  // Only the cells within a take ahead need a note.
    std::size_t tries = 0;
    for (std::size_t total = done_; total < end; ++total) {
      const Cell own = cells[total];
      if (own > heaviest_) continue;
      if (skips_beaten_) heaviest_ = own;
      const std::size_t items =
          total < seeded_ ? steps_.size() : firsts_[total & mask] + std::size_t{1};
      if (items > 1 || total < seeded_) last_mixed_ = total;
      for (std::uint32_t index = 0; index < items; ++index) {
        const std::size_t next = total + steps_[index].take;
        const Cell weight = own + steps_[index].weight;
        if (weight > cells[next]) continue;
        std::uint32_t& first = firsts_[next & mask];
        first = weight < cells[next] ? index : std::min(first, index);
        cells[next] = weight;
      }
      tries += items;
    }
    done_ = end;
    return tries;
  }

  std::vector<Step> steps_;
  std::size_t largest_ = 0;
  GrowingBuffer cells_;
  std::pmr::vector<std::uint32_t> firsts_;
  bool skips_beaten_;
  Cell heaviest_ = empty_cell<Cell> - 1;  // No cell above this is extended.
  std::size_t room_ = 0;
  std::size_t cleared_ = 0;
  std::size_t seeded_ = 0;
  std::size_t done_ = 0;        // The cells before this are final, and have been extended.
  std::size_t last_mixed_ = 0;  // The last that was extended by more than the best item.
  bool repeats_ = false;
};

}  // namespace stones::detail
