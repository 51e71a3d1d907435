#pragma once

#include <optional>
#include <span>

#include "counts/count_cells.hpp"
#include "counts/counted_piles.hpp"
#include "engines/common/game_context.hpp"

namespace stones::detail {

/// About how many takes all players have up to `last`.
double count_takes(const Game& game, Pile last);

/// Piles whose plays are to be counted; at least one.
struct CountTask {
  CountTask(const GameContext& game, const Arithmetic& kept_as, CountedPiles some);

  [[nodiscard]] Pile last() const { return piles.back().pile; }
  [[nodiscard]] double table_size() const { return static_cast<double>(last()) + 1; }
  [[nodiscard]] std::size_t players() const { return context.game.players(); }
  [[nodiscard]] bool has_supplies() const { return context.supplies.may_bind(last()); }
  [[nodiscard]] bool wants_best() const {
    return context.question.plays != Question::Plays::of_lengths;
  }

  /// Whether every play counts. Pile 0 is left to its answer.
  [[nodiscard]] bool wants_all() const {
    const auto [least, most] = context.question.lengths[0];
    return !wants_best() && least <= 1 && most >= last();
  }

  /// Whether plays of that length may count, for some pile.
  [[nodiscard]] bool wants_length(Count moves) const {
    return moves >= shortest && moves <= longest && context.next_length(moves) == moves;
  }

  /// Whether they do for this pile, given that.
  [[nodiscard]] bool counts_for(const Match& pile, Count moves) const {
    return !wants_best() || pile.moves == moves;
  }

  [[nodiscard]] double takes() const { return count_takes(context.game, last()); }

  /// Cell n of a table for the piles from 0 becomes the count of pile n.
  [[nodiscard]] CountCells pick_from(CountCells table) const;

  /// Adds a row of plays of that length, whose first cell is for the pile `origin`.
  void add_length(CountCells& counts, Count moves, CountCells& row, Pile origin = 0) const;

  const GameContext& context;
  const Arithmetic& arithmetic;
  CountedPiles piles;
  bool ordered = context.question.ordered;
  Count shortest = max_u64;  ///< The plays that count have lengths within these.
  Count longest = 0;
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

extern const CountMethod by_knapsack, by_ordered_table, by_lengths_table, by_boxes, by_series,
    by_series_of_lengths, by_fraction, by_halving, by_chain, by_gaps, by_pairs, by_difference,
    by_halves;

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
