#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "rules/item.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"
#include "runtime/overflow.hpp"

namespace stones::detail {

/// How often a bag has each item.
using Uses = std::vector<Count>;

/// The weight of a total that no bag has. It is above every other.
inline constexpr Signed no_bag = 2 * boundless;

/// What the methods work on. There is an item; takes fall, and no bag's weight falls without end.
/// Only a method that knows moves may see a take of 0, and then every goal has moves.
struct BagProblem {
  std::span<const Item> items;
  const Limits& limits;
  MemoryBudget& budget;
};

/// One exact way to find a lightest bag. The meter may end its work at any tick.
class BagMethod {
 public:
  struct Verdict {
    bool gives_up = false;
    std::optional<Best> best{};
  };

  BagMethod() = default;
  BagMethod(const BagMethod&) = delete;
  BagMethod& operator=(const BagMethod&) = delete;
  virtual ~BagMethod() = default;

  /// The steps that it expects to take at least, if it serves the goal.
  [[nodiscard]] virtual std::optional<Steps> price(const Goal& goal) = 0;

  virtual Verdict solve(const Goal& goal, Meter& meter) = 0;

  /// For one total and its least weight, which it has just found: the greatest such bag, if it has
  /// a quicker way to it than asking for smaller goals.
  virtual std::optional<Uses> greatest(const Goal& /*goal*/, Meter& /*meter*/) { return {}; }

  /// For the open goal that it has just solved: the greatest of the bags with that total and weight
  /// that have the fewest moves, if it has a quick way to it.
  virtual std::optional<Uses> shortest(Meter& /*meter*/) { return {}; }
};

/// A method that builds something once, and then has many totals at hand.
class BagTable : public BagMethod {
 public:
  virtual void prepare(const Goal& goal, Meter& meter) = 0;

  /// The least weights of the totals from `first` on, all of which the last prepared goal had.
  virtual void recall(Signed first, std::span<Signed> weights) const = 0;
};

struct BagMethodEntry {
  std::string_view name;
  std::unique_ptr<BagMethod> (*make)(const BagProblem&);  ///< Null if the items do not suit it.
  bool knows_moves;  ///< Otherwise it gets a goal's moves as part of the total.
};

std::span<const BagMethodEntry> all_bag_methods();

/// No bag for the goal's totals has more of the item, or more moves. Either may be boundless.
class UseBounds {
 public:
  UseBounds(std::span<const Item> items, const Goal& goal)
      : items_(items),
        above_(room(goal.high, capacity(items, -1))),
        below_(room(-goal.low, capacity(items, 1))) {}

  [[nodiscard]] Signed uses(const Item& item) const {
    const Signed room = item.take > 0 ? above_ : below_;
    const Signed fitting =
        room == boundless || item.take == 0 ? boundless : room / size_of(item.take);
    return item.supply == unlimited ? fitting : std::min<Signed>(fitting, item.supply);
  }

  [[nodiscard]] Signed moves() const {
    Signed moves = 0;
    for (const Item& item : items_) moves = bounded(moves + (item.take == 0 ? uses(item) : 0));
    for (const int sign : {1, -1}) {
      Signed sum = 0;
      Signed alone = 0;  // As many of the smallest take as fit.
      for (const Item& item : items_) {
        if (item.take * sign <= 0) continue;
        sum = bounded(sum + uses(item));
        alone = std::max(alone, uses({item.take, 0}));
      }
      moves += std::min(sum, alone);
    }
    return bounded(moves);
  }

 private:
  static Signed room(Signed total, Signed undone) {
    return undone == boundless ? boundless : std::clamp<Signed>(total + undone, 0, boundless);
  }

  std::span<const Item> items_;
  Signed above_;  // The most that the positive takes can add up to.
  Signed below_;
};

}  // namespace stones::detail
