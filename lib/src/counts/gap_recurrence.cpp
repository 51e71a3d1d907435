// Counts the unordered plays of one length as a knapsack, for a pile of any size. It measures each
// take by its distance from the player's largest, or from their smallest if that gives a smaller
// total. A play is then, for each player, at most their quota of distances above 0, and all add up
// to one known gap. Cost: gap * takes, times the quota where that binds.
#include <algorithm>
#include <cassert>

#include "counts/count_grid.hpp"
#include "counts/count_method.hpp"

namespace stones::detail {
namespace {

class GapRecurrence {
 public:
  /// Some play of `moves` moves must empty `pile`, and no supply may bind.
  GapRecurrence(const Game& game, Pile pile, Count moves);

  [[nodiscard]] double cells() const;
  [[nodiscard]] double steps() const;
  [[nodiscard]] CountCells count(const Arithmetic& arithmetic) const;

 private:
  void add_player(std::size_t player, CountCells& ways) const;

  /// The takes within the gap of the player's origin; none for a player who does not move.
  [[nodiscard]] Span usable(std::size_t player) const;

  /// The player's quota, or 0 if the gap is too small for it to bind.
  [[nodiscard]] Count layers(std::size_t player) const;

  const Game& game_;
  PerPlayer<Count> turns_;
  PerPlayer<Pile> origin_{};
  bool from_largest_ = false;
  Pile gap_ = 0;
};

GapRecurrence::GapRecurrence(const Game& game, Pile pile, Count moves)
    : game_(game), turns_(share_turns(moves, 0, game.players())) {
  const PerPlayer<Pile> largest = largest_takes(game, pile);
  PerPlayer<Pile> smallest{};
  Wide most = 0;
  Wide least = 0;
  for (std::size_t player = 0; player < game.players(); ++player) {
    if (turns_[player] == 0) continue;
    const MoveSet& takes = game.moves(player);
    smallest[player] = smallest_from(takes, 1).value_or(0);
    most += Wide{turns_[player]} * largest[player];
    least += Wide{turns_[player]} * smallest[player];
  }
  assert(least <= pile && pile <= most);
  from_largest_ = most - pile <= pile - least;
  gap_ = static_cast<Pile>(from_largest_ ? most - pile : pile - least);
  origin_ = from_largest_ ? largest : smallest;
}

double GapRecurrence::cells() const {
  Count most = 0;
  for (std::size_t player = 0; player < game_.players(); ++player) {
    most = std::max(most, layers(player));
  }
  return (static_cast<double>(most) + 1) * (static_cast<double>(gap_) + 1);
}

double GapRecurrence::steps() const {
  double takes = 0;
  for (std::size_t player = 0; player < game_.players(); ++player) {
    const Span span = usable(player);
    const MoveSet& set = game_.moves(player);
    // An estimate may fall where the true count rises.
    takes += std::max(estimate_count(set, span.high) - estimate_count(set, span.low - 1), 0.0);
  }
  return cells() * takes / 4;
}

CountCells GapRecurrence::count(const Arithmetic& arithmetic) const {
  CountCells ways(arithmetic, static_cast<std::size_t>(cells()));
  ways.set(0, 1);
  for (std::size_t player = 0; player < game_.players(); ++player) {
    add_player(player, ways);
  }
  return ways.sample(gap_, 1, gap_ + 1, 1);
}

/// Layer j counts the ways in which this player has used j distances. Without layers, each distance
/// feeds the one row from itself.
void GapRecurrence::add_player(std::size_t player, CountCells& ways) const {
  const std::size_t width = gap_ + 1;
  const std::size_t rows = layers(player);
  const MoveSet& takes = game_.moves(player);
  const Span span = usable(player);
  for (auto take = takes.largest_up_to(span.high); take && *take >= span.low;
       take = takes.largest_up_to(*take - 1)) {
    const Pile distance = from_largest_ ? origin_[player] - *take : *take - origin_[player];
    if (distance > 0) multiply_by(ways, width, rows, {distance, rows > 0 ? 1 : 0});
  }
  // Each row gathers those before it, and the last then takes the place of the first.
  ways.divide_by_one_minus(width, (rows + 1) * width);
  ways = ways.sample(rows * width, 1, (rows + 1) * width, ways.size());
}

Span GapRecurrence::usable(std::size_t player) const {
  const Pile origin = origin_[player];
  if (turns_[player] == 0) return {1, 0};
  if (from_largest_) return {origin - std::min(gap_, origin - 1), origin};
  return {origin, origin + gap_};  // At most the pile.
}

Count GapRecurrence::layers(std::size_t player) const {
  Pile nearest = 1;
  if (from_largest_ && turns_[player] > 0) {
    nearest = origin_[player] - game_.moves(player).largest_up_to(origin_[player] - 1).value_or(0);
  }
  return gap_ / nearest > turns_[player] ? turns_[player] : 0;
}

}  // namespace

const CountMethod by_gaps{
    "count by gaps",
    [](const CountTask& task) -> std::optional<CountMethod::Price> {
      if (task.ordered || task.shortest != task.longest || task.piles.size() > 1) {
        return std::nullopt;
      }
      const Count moves = task.piles[0].moves.value_or(0);
      if (moves == 0 || task.context.supplies.may_bind(task.last(), moves)) return std::nullopt;
      const GapRecurrence recurrence(task.context.game, task.last(), moves);
      return CountMethod::Price{recurrence.steps(), 2 * recurrence.cells()};
    },
    [](const CountTask& task) {
      return GapRecurrence(task.context.game, task.last(), task.piles[0].moves.value_or(0))
          .count(task.arithmetic);
    }};

}  // namespace stones::detail
