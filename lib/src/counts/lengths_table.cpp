// Counts for any players, supplies and lengths, for all piles up to the last. A length gives each
// player a quota, and the players are applied one after the other, with a row for each number of
// their moves. Cost: lengths^2 * takes * piles; for one player, one pass has all the lengths.
#include <algorithm>

#include "counts/count_grid.hpp"
#include "counts/count_method.hpp"

namespace stones::detail {
namespace {

/// Row j holds the ways to each total after j of one player's moves.
class QuotaRows {
 public:
  /// Row 0 is the first `width` cells of `start`.
  QuotaRows(const CountTask& task, const CountCells& start, Count quota)
      : task_(task),
        width_(task.last() + 1),
        quota_(quota),
        cells_(start.sample(0, 1, width_, (quota + 1) * width_)) {}

  void apply(const MoveSet& set) {
    const bool has_supplies = task_.has_supplies();
    if (task_.ordered && !has_supplies) return add_moves_in_order(set);
    for_each_take(set, task_.last(), [&](Pile take) {
      const Count supply = std::min({supply_of(set, take), quota_, task_.last() / take});
      task_.ordered ? interleave(take, supply)
                    : multiply_by(cells_, width_, quota_, {take, 1, supply});
      return true;
    });
  }

  [[nodiscard]] CountCells& cells() { return cells_; }
  [[nodiscard]] std::size_t start_of(Count row) const { return row * width_; }

 private:
  void add_moves_in_order(const MoveSet& set) {
    for (Count row = 1; row <= quota_; ++row) {
      for_each_take(set, task_.last(), [&](Pile take) {
        cells_.add(start_of(row) + take, cells_, start_of(row - 1), width_ - take);
        return true;
      });
      cells_.make_room();
    }
  }

  /// m new copies can stand among j earlier moves in C(j + m, m) ways. Those are what j running
  /// sums make of 1, 1, 1, ..., so Pascal's triangle spares all multiplication.
  void interleave(Pile take, Count supply) {
    for (Count row = quota_; row-- > 0;) {
      const Count most = std::min(supply, quota_ - row);
      CountCells copies = cells_.sample(start_of(row), 1, start_of(row + 1), (most + 1) * width_);
      for (Count pass = 0; pass <= row; ++pass) copies.divide_by_one_minus(width_, copies.size());
      for (Count made = 1; made <= most; ++made) {
        cells_.add(start_of(row + made) + made * take, copies, made * width_, width_ - made * take);
      }
    }
    cells_.make_room();
  }

  const CountTask& task_;
  std::size_t width_;
  Count quota_;
  CountCells cells_;
};

CountCells count_by_lengths(const CountTask& task) {
  const Game& game = task.context.game;
  CountCells nothing(task.arithmetic, task.last() + 1);
  nothing.set(0, 1);
  QuotaRows first(task, nothing, share_turns(task.longest, 0, game.players())[0]);
  first.apply(game.moves(0));

  std::vector<bool> is_needed(task.longest + 1, !task.wants_best());
  for (std::size_t index = 0; task.wants_best() && index < task.piles.size(); ++index) {
    is_needed[task.piles[index].moves.value_or(0)] = true;
  }
  CountCells counts(task.arithmetic, task.piles.size());
  for (Count moves = 0; moves <= task.longest; ++moves) {
    if (!is_needed[moves] || !task.wants_length(moves)) continue;
    const PerPlayer<Count> turns = share_turns(moves, 0, game.players());
    CountCells totals = first.cells().sample(first.start_of(turns[0]), 1,
                                             first.start_of(turns[0] + 1), nothing.size());
    for (std::size_t player = 1; player < game.players() && turns[player] > 0; ++player) {
      QuotaRows rows(task, totals, turns[player]);
      rows.apply(game.moves(player));
      totals =
          rows.cells().sample(rows.start_of(turns[player]), 1, rows.cells().size(), nothing.size());
    }
    task.add_length(counts, moves, totals);
  }
  return counts;
}

std::optional<CountMethod::Price> price_by_lengths(const CountTask& task) {
  const auto players = static_cast<double>(task.context.game.players());
  const double rows = static_cast<double>(task.longest) / players + 2;
  const double cells = rows * (static_cast<double>(task.last()) + 1);
  const auto lengths =
      static_cast<double>(std::min<Count>(subtract_to_zero(task.longest, task.shortest),
                                          task.wants_best() ? task.piles.size() - 1 : max_u64)) /
          2 +
      1;
  const double passes = 1 + (players - 1) * lengths;
  const double ordering = task.ordered && task.has_supplies() ? rows : 1;
  return CountMethod::Price{cells * (task.takes() / players / 16 + 1) * passes * ordering,
                            cells * std::min(players + 1, 3.0)};
}

}  // namespace

const CountMethod by_lengths_table{"count by lengths", price_by_lengths, count_by_lengths};

}  // namespace stones::detail
