#pragma once

#include <optional>
#include <span>

#include "counts/count_cells.hpp"
#include "engines/common/game_context.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// Piles whose plays are to be counted.
struct CountTask {
  const GameContext& context;
  const Arithmetic& arithmetic;
  bool ordered;
  std::span<const Match> piles;  ///< Ascending, with their answers; at least one.

  [[nodiscard]] Pile last() const { return piles.back().pile; }
  [[nodiscard]] bool has_supplies() const { return context.supplies.may_bind(last()); }
  [[nodiscard]] bool is_one_player() const { return context.game.players() == 1; }
  [[nodiscard]] bool wants_best() const {
    return context.question.plays != Question::Plays::of_lengths;
  }

  /// Whether every play counts. Pile 0 is left to its answer.
  [[nodiscard]] bool wants_all() const {
    const auto [least, most] = context.question.lengths[0];
    return !wants_best() && least <= 1 && most >= last();
  }

  /// The takes of all players up to the last pile, about.
  [[nodiscard]] double takes() const {
    double count = 0;
    for (std::size_t player = 0; player < context.game.players(); ++player) {
      count += estimate_count(context.game.moves(player), last());
    }
    return count;
  }
};

/// A way to count whose cost is known beforehand.
struct CountMethod {
  struct Price {
    double steps;
    double cells;       ///< The most that it holds at once.
    double growth = 1;  ///< The share of the steps that each further word of the counts adds.
  };

  std::string_view name;

  /// Nothing if it does not serve the task. The price is for counts of one word.
  std::optional<Price> (*price)(const CountTask&);

  /// One cell for each pile. That of an impossible pile may hold anything.
  CountCells (*count)(const CountTask&);
};

extern const CountMethod by_knapsack, by_best_knapsack, by_ordered_table, by_lengths_table,
    by_halving, by_chain, by_ordered_recurrence, by_gaps;

/// The coefficient of x^pile in series / product of (1 - x^coin), as one cell. The coins ascend.
CountCells coefficient(CountCells series, std::vector<Pile> coins, Pile pile);

/// Fills one cell for each pile of the task with count(pile), which gives a row of one cell.
template <class CountOne>
CountCells count_each(const CountTask& task, const CountOne& count) {
  CountCells counts(task.arithmetic, task.piles.size());
  for (std::size_t index = 0; index < task.piles.size(); ++index) {
    if (!task.piles[index].moves) continue;
    CountCells one = count(task.piles[index]);
    counts.add(index, one, 0, 1);
  }
  return counts;
}

}  // namespace stones::detail
