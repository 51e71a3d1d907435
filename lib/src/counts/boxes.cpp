// Counts unordered plays where each player has one range or progression. j such takes, counted in
// steps from the smallest, are a partition into at most j parts of a bounded size: one that fits a
// box. So are j distinct takes, less the staircase 0, 1, ..., j - 1. A Gaussian binomial counts the
// partitions in a box, and one more turn multiplies it by one fraction. Cost: moves * piles.
#include <algorithm>

#include "counts/count_method.hpp"

namespace stones::detail {
namespace {

/// A player's takes: low, low + step, ..., low + steps * step.
struct Ladder {
  Pile low = 0;
  Pile step = 1;
  Pile steps = 0;
  bool is_distinct = false;

  /// The largest part of the partitions for so many turns, which the player must have in stock.
  [[nodiscard]] Pile width(Count turns) const {
    return is_distinct && turns > 0 ? steps - (turns - 1) : steps;
  }
  [[nodiscard]] bool allows(Count turns) const {
    return low != 0 && (!is_distinct || turns <= steps + 1);
  }

  /// What that turn adds to the least total.
  [[nodiscard]] Pile least_for(Count turn) const {
    return is_distinct ? low + (turn - 1) * step : low;
  }
};

std::optional<std::vector<Ladder>> ladders_of(const CountTask& task) {
  if (task.ordered || task.shortest > task.longest) return std::nullopt;
  std::vector<Ladder> ladders(task.players());
  for (std::size_t player = 0; player < task.players(); ++player) {
    const MoveSet& set = task.context.game.moves(player);
    const Pile high = set.largest_up_to(task.last()).value_or(0);
    if (high == 0) continue;
    const std::size_t spans = spans_up_to(set, high).size();
    const std::vector<SuppliedFamily>& dense = Terms::of(set).dense;
    if (spans + dense.size() != 1 || (spans == 0 && dense[0].family->degree() != 1)) {
      return std::nullopt;
    }
    const Pile low = smallest_from(set, 1).value_or(high);
    const Pile step = low == high ? 1 : smallest_from(set, low + 1).value_or(high) - low;
    const Count supply = supply_of(set, low);
    if (supply > 1 && supply < std::min(task.longest, task.last() / low)) return std::nullopt;
    ladders[player] = {low, step, (high - low) / step, supply == 1};
  }
  return ladders;
}

/// Multiplies by (1 - y^above) / (1 - y^below), for y = x^step. Each such product here is again one
/// of Gaussian binomials, so no coefficient is negative.
void multiply_by_fraction(CountCells& series, Pile step, Wide above, Count below) {
  if (above == below) return;
  series.divide_by_one_minus(clamp_to_u64(Wide{below} * step), series.size());
  const Pile shift = clamp_to_u64(std::min<Wide>(above, series.size()) * step);
  if (shift < series.size()) series.subtract(shift, 0, series.size() - shift);
}

CountCells count_move_by_move(const CountTask& task, const std::vector<Ladder>& ladders) {
  CountCells counts(task.arithmetic, task.piles.size());
  CountCells series(task.arithmetic, task.last() + 1);
  series.set(0, 1);
  Pile least = 0;
  for (Count moves = 0;; ++moves) {
    if (task.wants_length(moves)) task.add_length(counts, moves, series, least);
    const Ladder& ladder = ladders[moves % ladders.size()];
    const Count turn = moves / ladders.size() + 1;
    if (moves == task.longest || !ladder.allows(turn) ||
        ladder.least_for(turn) > task.last() - least) {
      return counts;
    }
    least += ladder.least_for(turn);
    multiply_by_fraction(
        series, ladder.step,
        ladder.is_distinct ? Wide{ladder.steps} + 2 - turn : Wide{ladder.steps} + turn, turn);
  }
}

/// For one pile and one length, which has a play. The counts are the same from both ends of the
/// totals, so only the gap to the nearer end matters, and a box may be turned on its side.
struct OneBoxEach {
  OneBoxEach(const CountTask& task, const std::vector<Ladder>& all)
      : ladders(all), turns(share_turns(task.longest, 0, all.size())) {
    Pile above_least = task.last();
    Wide spread = 0;
    for (std::size_t player = 0; player < ladders.size(); ++player) {
      const Ladder& ladder = ladders[player];
      const Count made = turns[player];
      if (made == 0) continue;
      above_least -= static_cast<Pile>((Wide{ladder.low} + ladder.least_for(made)) * made / 2);
      spread += Wide{made} * ladder.width(made) * ladder.step;
    }
    gap = static_cast<Pile>(std::min<Wide>(above_least, spread - above_least));
  }

  template <class Use>
  void for_each_box(const Use& use) const {
    for (std::size_t player = 0; player < ladders.size(); ++player) {
      const auto [short_side, long_side] =
          std::minmax({turns[player], ladders[player].width(turns[player])});
      use(ladders[player].step, std::min(short_side, gap), long_side);
    }
  }

  const std::vector<Ladder>& ladders;
  PerPlayer<Count> turns;
  Pile gap = 0;
};

bool has_one_box_each(const CountTask& task) {
  return task.piles.size() == 1 && task.shortest == task.longest && task.piles[0].moves;
}

std::optional<CountMethod::Price> price_by_boxes(const CountTask& task) {
  const auto ladders = ladders_of(task);
  if (!ladders) return std::nullopt;
  double cells = task.table_size();
  auto passes = static_cast<double>(task.longest);
  if (has_one_box_each(task)) {
    const OneBoxEach boxes(task, *ladders);
    cells = static_cast<double>(boxes.gap) + 1;
    passes = 0;
    boxes.for_each_box(
        [&](Pile, Count short_side, Count) { passes += static_cast<double>(short_side); });
  }
  const double gathering = static_cast<double>(task.longest - task.shortest) *
                           static_cast<double>(task.piles.size()) / 2;
  return CountMethod::Price{cells * (passes / 6 + 1) + gathering, 2 * cells};
}

CountCells count_by_boxes(const CountTask& task) {
  const std::vector<Ladder> ladders = ladders_of(task).value_or(std::vector<Ladder>(1));
  if (!has_one_box_each(task)) return count_move_by_move(task, ladders);
  const OneBoxEach boxes(task, ladders);
  CountCells series(task.arithmetic, boxes.gap + 1);
  series.set(0, 1);
  boxes.for_each_box([&](Pile step, Count short_side, Count long_side) {
    for (Count part = 1; part <= short_side; ++part) {
      multiply_by_fraction(series, step, Wide{long_side} + part, part);
    }
  });
  return series.sample(boxes.gap, 1, series.size(), 1);
}

}  // namespace

const CountMethod by_boxes{"count by boxes", price_by_boxes, count_by_boxes};

}  // namespace stones::detail
