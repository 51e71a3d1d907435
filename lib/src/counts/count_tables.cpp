// The tables that count all piles up to the last in one pass, with no layer for each length.
#include <algorithm>

#include "counts/count_method.hpp"

namespace stones::detail {
namespace {

using Price = CountMethod::Price;

double piles_of(const CountTask& task) { return static_cast<double>(task.last()) + 1; }

CountCells cells_of_piles(const CountTask& task, CountCells& table) {
  const Pile first = task.piles[0].pile;
  CountCells counts(task.arithmetic, task.piles.size());
  if (task.last() - first + 1 == task.piles.size()) counts.add(0, table, first, counts.size());
  for (std::size_t index = 0; task.last() - first + 1 != counts.size() && index < counts.size();
       ++index) {
    counts.add(index, table, task.piles[index].pile, 1);
  }
  return counts;
}

std::pmr::vector<Pile> takes_of(const CountTask& task, std::size_t player) {
  std::pmr::vector<Pile> takes(&task.arithmetic.budget);
  for_each_take(task.context.game.moves(player), task.last(), [&](Pile take) {
    takes.push_back(take);
    task.arithmetic.meter.tick(20);
    return true;
  });
  return takes;
}

/// Compares lengths so that less is better. A table has under 2^31 piles, so they fit.
class Merit {
 public:
  using Value = std::int32_t;
  static constexpr Value impossible = std::numeric_limits<Value>::max();

  /// If all plays count, all are equally good.
  explicit Merit(const CountTask& task)
      : step_(!task.wants_best()                 ? 0
              : task.context.aim == Aim::longest ? -1
                                                 : 1) {}

  [[nodiscard]] Value after_move(Value rest) const {
    return rest == impossible ? impossible : rest + step_;
  }

 private:
  Value step_;
};

/// One player's ways are the coefficients of the product of 1 + x^t + x^2t + ..., up to t's supply.
CountCells count_by_knapsack(const CountTask& task) {
  const std::size_t size = task.last() + 1;
  CountCells ways(task.arithmetic, size);
  ways.set(0, 1);
  for (const Pile take : takes_of(task, 0)) {
    ways.divide_by_one_minus(take, size);
    const Count supply = supply_of(task.context.game.moves(0), take);
    if (supply < task.last() / take) {
      ways.subtract((supply + 1) * take, 0, size - (supply + 1) * take);
    }
  }
  return cells_of_piles(task, ways);
}

/// The same for one player's best plays. Each cell counts the best plays with the takes so far.
CountCells count_by_best_knapsack(const CountTask& task) {
  const std::size_t size = task.last() + 1;
  const Merit merit(task);
  std::pmr::vector<Merit::Value> best(size, Merit::impossible, &task.arithmetic.budget);
  CountCells ways(task.arithmetic, size);
  best[0] = 0;
  ways.set(0, 1);
  for (const Pile take : takes_of(task, 0)) {
    for (std::size_t pile = take; pile < size; ++pile) {
      const Merit::Value value = merit.after_move(best[pile - take]);
      if (value == Merit::impossible || value > best[pile]) continue;
      if (std::exchange(best[pile], value) != value) ways.clear(pile, 1);
      ways.add_up(pile, std::array<std::size_t, 1>{pile - take});
    }
    task.arithmetic.meter.tick(size / 2);
  }
  return cells_of_piles(task, ways);
}

/// Ordered plays are a first move and a play of the rest, so this is the textbook table with sums.
/// It keeps only as many piles as the largest take reaches back.
CountCells count_by_ordered_table(const CountTask& task) {
  const std::size_t players = task.context.game.players();
  const Merit merit(task);
  std::vector<std::pmr::vector<Pile>> takes;
  Pile largest = 1;
  for (std::size_t player = 0; player < players; ++player) {
    if (!takes.emplace_back(takes_of(task, player)).empty()) {
      largest = std::max(largest, takes.back().back());
    }
  }
  const std::size_t kept = largest + 1;
  CountCells ways(task.arithmetic, players * kept);
  CountCells counts(task.arithmetic, task.piles.size());
  std::pmr::vector<Merit::Value> best(ways.size(), &task.arithmetic.budget);
  std::pmr::vector<std::size_t> sources(&task.arithmetic.budget);
  for (std::size_t pile = 0, wanted = 0; wanted < task.piles.size(); ++pile) {
    const std::size_t slot = pile % kept;
    for (std::size_t player = 0; player < players; ++player) {
      const std::size_t next = (player + 1) % players * kept;
      Merit::Value value = pile == 0 ? 0 : Merit::impossible;
      sources.clear();
      for (auto take = takes[player].begin(); take != takes[player].end() && *take <= pile;
           ++take) {
        const std::size_t source = next + (slot >= *take ? slot - *take : slot + kept - *take);
        const Merit::Value after = merit.after_move(best[source]);
        if (after < value) sources.clear();
        value = std::min(value, after);
        if (after == value && after != Merit::impossible) sources.push_back(source);
      }
      best[player * kept + slot] = value;
      ways.set(player * kept + slot, pile == 0 ? 1 : 0);
      ways.add_up(player * kept + slot, sources);
      task.arithmetic.meter.tick(sources.size());
    }
    if (task.piles[wanted].pile == pile) counts.add(wanted++, ways, slot, 1);
  }
  return counts;
}

}  // namespace

const CountMethod by_knapsack{
    "count by knapsack",
    [](const CountTask& task) -> std::optional<Price> {
      if (!task.is_one_player() || !task.wants_all() || task.ordered) return std::nullopt;
      return Price{piles_of(task) * (task.takes() / 8 + 1), piles_of(task)};
    },
    count_by_knapsack};

const CountMethod by_best_knapsack{
    "count by best knapsack",
    [](const CountTask& task) -> std::optional<Price> {
      if (!task.is_one_player() || !task.wants_best() || task.ordered || task.has_supplies()) {
        return std::nullopt;
      }
      return Price{piles_of(task) * (task.takes() + 1), 2 * piles_of(task)};
    },
    count_by_best_knapsack};

const CountMethod by_ordered_table{
    "count by ordered table",
    [](const CountTask& task) -> std::optional<Price> {
      if (!task.ordered || task.has_supplies() || !(task.wants_all() || task.wants_best()) ||
          task.last() >> 31 != 0) {
        return std::nullopt;
      }
      const auto players = static_cast<double>(task.context.game.players());
      return Price{piles_of(task) * (task.takes() + 10 * players),
                   2 * players * static_cast<double>(largest_round(task.context.game, task.last())),
                   task.takes() / (task.takes() + 10 * players) / 8};
    },
    count_by_ordered_table};

}  // namespace stones::detail
