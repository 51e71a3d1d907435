#include "engines/ranges/totals.hpp"

#include <algorithm>

#include "rules/terms.hpp"

namespace stones::detail {

Totals::Totals(const Game& game, MemoryBudget& budget, Meter& meter)
    : game_(game), meter_(meter), depth_(budget) {
  for (std::size_t player = 0; player < game.players(); ++player) {
    smallest_[player] = smallest_from(game.moves(player), 1).value_or(max_u64);
  }
}

bool Totals::list(Count moves, std::size_t mover, Pile low, Pile high, const Visit& visit) {
  left_ = share_turns(moves, mover, game_.players());
  low_ = low;
  high_ = high;
  visit_ = &visit;
  meter_.tick(20);
  return descend(largest_takes(game_, high), 0, moves);
}

/// Decides the largest take still open, whoever's it is. `tops` has each player's.
bool Totals::descend(PerPlayer<Pile> tops, Pile sum, Count moves) {
  if (moves == 0) return sum < low_ || (*visit_)(sum);
  const std::size_t players = game_.players();
  Wide least = sum;
  for (std::size_t player = 0; player < players; ++player) {
    least += Wide{left_[player]} * smallest_[player];
  }
  if (least > high_) return true;
  const auto room = static_cast<Pile>(high_ - least);
  for (std::size_t player = 0; player < players; ++player) {
    if (left_[player] == 0) {
      tops[player] = 0;
    } else if (subtract_to_zero(tops[player], smallest_[player]) > room) {
      tops[player] = game_.moves(player).largest_up_to(smallest_[player] + room).value_or(0);
    }
  }

  while (true) {
    meter_.tick(10);
    Wide most = sum;
    std::size_t player = 0;
    for (std::size_t other = 0; other < players; ++other) {
      if (left_[other] > 0 && tops[other] == 0) return true;
      most += Wide{left_[other]} * tops[other];
      if (tops[other] > tops[player]) player = other;
    }
    if (most < low_) return true;
    const MoveSet& set = game_.moves(player);
    const Pile take = std::exchange(tops[player], set.largest_up_to(tops[player] - 1).value_or(0));
    const Count left = left_[player];
    const Count affordable = take == smallest_[player] ? left : room / (take - smallest_[player]);
    // Each copy fewer gives way to the player's next take, so once the total falls short it stays
    // so.
    for (Count times = std::min({left, affordable, supply_of(set, take)}); times > 0; --times) {
      if (most - Wide{left - times} * (take - tops[player]) < low_ ||
          (tops[player] == 0 && times < left)) {
        break;
      }
      meter_.tick(5);
      left_[player] = left - times;
      const bool goes_on =
          depth_.deeper([&] { return descend(tops, sum + times * take, moves - times); });
      left_[player] = left;
      if (!goes_on) return false;
    }
  }
}

}  // namespace stones::detail
