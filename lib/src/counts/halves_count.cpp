// Counts the bags of a few items of any size, by meeting in the middle (Horowitz and Sahni 1974).
// Each half of the items has a sorted list of its totals, with the number of bags for each. A bag
// is one from each half, so a pile's count is a sum of products. Cost: the square root of the
// number of bags.
#include "counts/halves_count.hpp"

#include <array>

#include "engines/halves/halves.hpp"

namespace stones::detail {
namespace {

struct Total {
  Signed total;
  Count bags;
};
using Totals = std::pmr::vector<Total>;

struct Half {
  std::vector<Item> items;
  double bags = 1;
  double totals = 1;  ///< At most. Equal items make a binomial, with few terms.
};

std::array<Half, 2> split_in_halves(std::span<const Item> items) {
  std::array<Half, 2> halves;
  for (auto item = items.begin(); item != items.end();) {
    Half& half = halves[halves[0].totals <= halves[1].totals ? 0 : 1];
    double copies = 0;
    for (const Signed take = item->take; item != items.end() && item->take == take; ++item) {
      half.items.push_back(*item);
      half.bags *= static_cast<double>(item->supply) + 1;
      copies += static_cast<double>(item->supply);
    }
    half.totals *= copies + 1;
  }
  return halves;
}

Totals list_totals(std::span<const Item> items, const Arithmetic& arithmetic) {
  Totals totals(1, Total{0, 1}, &arithmetic.budget);
  for (const Item& item : items) {
    const Totals without(totals, &arithmetic.budget);
    for (Count copies = 1; copies <= item.supply; ++copies) {
      Totals merged(&arithmetic.budget);
      merged.reserve(totals.size() + without.size());
      auto old = totals.begin();
      for (auto [total, bags] : without) {
        total += item.take * copies;
        for (; old != totals.end() && old->total < total; ++old) merged.push_back(*old);
        merged.push_back(
            {total, bags + (old != totals.end() && old->total == total ? old++->bags : 0)});
      }
      merged.insert(merged.end(), old, totals.end());
      totals.swap(merged);
      arithmetic.meter.tick(4 * totals.size());
    }
  }
  return totals;
}

}  // namespace

std::optional<CountMethod::Price> price_by_halves(std::span<const Item> items, std::size_t piles) {
  CountMethod::Price price{0, 0, 0};
  for (const Half& half : split_in_halves(items)) {
    if (half.bags > 0x1p62) return std::nullopt;  // So each count fits a word, and the sum two.
    double most_copies = 1;
    for (const Item& item : half.items) {
      most_copies = std::max(most_copies, static_cast<double>(item.supply));
    }
    price.steps += half.totals * (8 * most_copies + 2 * static_cast<double>(piles));
    price.cells += 8 * half.totals;
  }
  return price;
}

CountCells count_by_halves(std::span<const Item> items, CountedPiles piles,
                           const Arithmetic& arithmetic) {
  const std::array<Half, 2> halves = split_in_halves(items);
  const Totals rising = list_totals(halves[0].items, arithmetic);
  const Totals others = list_totals(halves[1].items, arithmetic);
  CountCells counts(arithmetic, piles.size());
  for (std::size_t index = 0; index < piles.size(); ++index) {
    Wide sum = 0;
    const Signed pile = piles.total(index);
    auto falling = others.rbegin();
    for (const auto& [total, bags] : rising) {
      while (falling != others.rend() && total + falling->total > pile) ++falling;
      if (falling != others.rend() && total + falling->total == pile) {
        sum += Wide{bags} * falling->bags;
      }
    }
    arithmetic.meter.tick(2 * (rising.size() + others.size()));
    if (arithmetic.modulus || sum <= max_u64) {
      counts.set(index, static_cast<Count>(arithmetic.modulus ? sum % *arithmetic.modulus : sum));
    } else {
      counts.set_words(index, std::array{static_cast<Count>(sum), static_cast<Count>(sum >> 64)});
    }
  }
  return counts;
}

const CountMethod by_halves{
    "count by halves",
    [](const CountTask& task) -> std::optional<CountMethod::Price> {
      if (task.ordered || !task.wants_all() || !task.has_supplies()) return std::nullopt;
      const std::vector<Item> items = few_items(task.context.game, task.last());
      return items.empty() ? std::nullopt : price_by_halves(items, task.piles.size());
    },
    [](const CountTask& task) {
      return count_by_halves(few_items(task.context.game, task.last()), task.piles,
                             task.arithmetic);
    }};

}  // namespace stones::detail
