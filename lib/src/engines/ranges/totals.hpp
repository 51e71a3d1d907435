#pragma once

#include <functional>
#include <vector>

#include "rules/turns.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Lists what plays of a given length add up to, within bounds. A total comes once for each play.
/// Cost: about the number of plays, where the sets are sparse. Give it an allowance of work.
class Totals {
 public:
  using Visit = std::function<bool(Pile)>;

  Totals(const Game& game, MemoryBudget& budget, Meter& meter);

  /// For plays that `mover` starts. Returns false as soon as `visit` does.
  bool list(Count moves, std::size_t mover, Pile low, Pile high, const Visit& visit);

  /// From now on, it may leave out the plays that total `enough` without one take of `player`.
  void skip_if_spare(std::size_t player, Pile enough) {
    spare_player_ = player;
    enough_ = enough;
  }

  /// During a visit: the smallest take of that player in the play. There must be one.
  [[nodiscard]] Pile smallest_take_of(std::size_t player) const;

 private:
  /// The largest take of the `moves` that are left, whoever's it is, and how often it is made.
  struct Choice {
    PerPlayer<Pile> tops;  ///< Each player's largest take that is still open.
    Pile sum;
    Count moves;
    Pile room;  ///< What may still be added if each move makes its player's smallest take.
    std::size_t player = 0;
    Count left = 0;  ///< That player's turns.
    Pile take = 0;
    Count times = 0;  ///< The next to try.
    Wide most = 0;    ///< The total if all turns went to the take, and to the others' tops.
  };

  void add_choice(const PerPlayer<Pile>& tops, Pile sum, Count moves);
  bool pick_take(Choice& choice);

  const Game& game_;
  Meter& meter_;
  PerPlayer<Pile> smallest_{};
  PerPlayer<Count> left_{};
  PerPlayer<Steps> steps_per_take_{};  // Besides those that any take costs.
  std::pmr::vector<Choice> choices_;
  Pile low_ = 0;
  Pile high_ = 0;
  std::size_t spare_player_ = 0;
  Wide enough_ = ~Wide{0};
};

}  // namespace stones::detail
