#include "engines/ranges/totals.hpp"

#include <algorithm>

#include "rules/terms.hpp"

namespace stones::detail {

Totals::Totals(const Game& game, MemoryBudget& budget, Meter& meter)
    : game_(game), meter_(meter), choices_(&budget) {
  for (std::size_t player = 0; player < game.players(); ++player) {
    smallest_[player] = smallest_from(game.moves(player), 1).value_or(max_u64);
    for (const SuppliedFamily& dense : Terms::of(game.moves(player)).dense) {
      if (dense.family->is_odd_primes()) steps_per_take_[player] = 240;  // To find a prime.
    }
  }
}

bool Totals::list(Count moves, std::size_t mover, Pile low, Pile high, const Visit& visit) {
  left_ = share_turns(moves, mover, game_.players());
  low_ = low;
  high_ = high;
  meter_.tick(20);
  choices_.clear();
  if (moves == 0) return low > 0 || visit(0);
  add_choice(largest_takes(game_, high), 0, moves);
  while (!choices_.empty()) {
    Choice& choice = choices_.back();
    left_[choice.player] = choice.left;
    // Each copy fewer gives way to the player's next take, so a total that falls short stays so.
    const Pile next = choice.tops[choice.player];
    const Count others = choice.left - choice.times;
    if (choice.times == 0 || (next == 0 && others > 0) ||
        choice.most - Wide{others} * (choice.take - next) < low_) {
      if (!pick_take(choice)) choices_.pop_back();
      continue;
    }
    meter_.tick(5);
    const Count times = choice.times--;
    const Pile sum = choice.sum + times * choice.take;
    left_[choice.player] = others;
    if (times < choice.moves) {
      add_choice(choice.tops, sum, choice.moves - times);
    } else if (sum >= low_ && !visit(sum)) {
      return false;
    }
  }
  return true;
}

Pile Totals::smallest_take_of(std::size_t player) const {
  return std::find_if(choices_.rbegin(), choices_.rend(),
                      [&](const Choice& choice) { return choice.player == player; })
      ->take;
}

void Totals::add_choice(const PerPlayer<Pile>& tops, Pile sum, Count moves) {
  Wide least = sum;
  for (std::size_t player = 0; player < game_.players(); ++player) {
    least += Wide{left_[player]} * smallest_[player];
  }
  if (least > high_ || (sum >= enough_ && left_[spare_player_] > 0)) return;
  Choice choice{tops, sum, moves, static_cast<Pile>(high_ - least), 0, left_[0]};
  for (std::size_t player = 0; player < game_.players(); ++player) {
    Pile& top = choice.tops[player];
    if (left_[player] == 0) {
      top = 0;
    } else if (subtract_to_zero(top, smallest_[player]) > choice.room) {
      top = game_.moves(player).largest_up_to(smallest_[player] + choice.room).value_or(0);
    }
  }
  choices_.push_back(choice);
}

/// Goes to the next take, as many times as it fits; false if no total is left.
bool Totals::pick_take(Choice& choice) {
  meter_.tick(10);
  PerPlayer<Pile>& tops = choice.tops;
  std::size_t& player = choice.player = 0;
  choice.most = choice.sum;
  for (std::size_t other = 0; other < game_.players(); ++other) {
    if (left_[other] > 0 && tops[other] == 0) return false;
    choice.most += Wide{left_[other]} * tops[other];
    if (tops[other] > tops[player]) player = other;
  }
  if (choice.most < low_) return false;
  const MoveSet& set = game_.moves(player);
  meter_.tick(steps_per_take_[player]);
  const Pile take = std::exchange(tops[player], set.largest_up_to(tops[player] - 1).value_or(0));
  const Count fitting =
      take == smallest_[player] ? max_u64 : choice.room / (take - smallest_[player]);
  choice.take = take;
  choice.left = left_[player];
  choice.times = std::min({choice.left, fitting, supply_of(set, take)});
  return true;
}

}  // namespace stones::detail
