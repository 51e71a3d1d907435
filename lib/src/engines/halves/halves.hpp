#pragma once

#include <memory_resource>
#include <vector>

#include "rules/item.hpp"
#include "rules/turns.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Meets in the middle. It lists the sums of two groups of items in order, and walks the lists
/// towards each other, once for each sum of the items that fit in neither.
/// Cost: the square root of the number of bags, while the lists fit in memory. Source: Horowitz and
/// Sahni, "Computing partitions with applications to the knapsack problem" (1974).
class Halves {
 public:
  explicit Halves(MemoryBudget& budget) : budget_(budget), first_(&budget), second_(&budget) {}

  /// The steps for items whose supplies are all limited, unless those are far too many.
  [[nodiscard]] std::optional<Steps> price(std::span<const Item> items) const;

  /// It keeps its lists while the items stay the same, and goes on from where the meter last ended
  /// the work. It ignores the goal's moves. Throws LimitError if the lists turn out far too long.
  std::optional<Best> lightest(std::span<const Item> items, const Goal& goal, Meter& meter);

 private:
  using Sums = std::pmr::vector<Best>;  // Totals rise, each with its least weight.

  [[nodiscard]] double longest_list(double bags) const;
  void start(std::span<const Item> items);
  void meet(const Goal& goal, Meter& meter);
  void meet_exactly(Best outer);
  void meet_within(Best outer);

  MemoryBudget& budget_;
  std::vector<Item> items_;
  std::size_t most_sums_ = 0;
  Sums first_;
  Sums second_;
  std::vector<Best> pieces_;  // Those that are in neither list.

  Goal goal_{1, 0};
  Count next_subset_ = 0;  // Of those pieces, as bits.
  std::optional<Best> best_;
};

/// A lone player's takes up to the pile, each as often as it is in stock and fits, with no weight.
/// Empty if there are several players, or too many takes to meet in the middle.
std::vector<Item> few_items(const Game& game, Pile pile, Stock stock = {});

}  // namespace stones::detail
