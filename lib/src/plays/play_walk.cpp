#include "plays/play_walk.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace stones::detail {

PlayWalk::PlayWalk(const Game& game, Pile pile, Count moves, Meter& meter, Oracle oracle)
    : game_(game),
      pile_(pile),
      moves_(moves),
      meter_(meter),
      oracle_(std::move(oracle)),
      position_{pile, 0},
      moves_left_(moves),
      last_take_(largest_takes(game, pile)) {}

bool PlayWalk::next() {
  if (!past_first_play_) {
    finish_play();
    return past_first_play_ = true;
  }
  // The oracle may allow any order of takes, so a beginning may have no falling end.
  while (change_last_possible_move()) {
    if (finish_play()) return true;
  }
  return false;
}

Play PlayWalk::play() const {
  std::vector<std::vector<TakeRun>> tallies(game_.players());
  PerPlayer<Pile> latest = largest_takes(game_, pile_);
  const auto add = [&](std::size_t player, Count times) {
    std::vector<TakeRun>& tally = tallies[player];
    if (tally.empty() || tally.back().take != latest[player]) tally.push_back({latest[player], 0});
    tally.back().times += times;
  };
  std::size_t mover = 0;
  for (const Step& step : steps_) {
    if (step.rounds > 0) {
      for (std::size_t player = 0; player < game_.players(); ++player) add(player, step.rounds);
    } else {
      latest[mover] = step.take;
      add(mover, 1);
      mover = (mover + 1) % game_.players();
    }
  }
  return {pile_, moves_, std::move(tallies)};
}

bool PlayWalk::finish_play() {
  while (moves_left_ > 0) {
    if (round_has_repeated()) repeat_round();
    if (moves_left_ > 0 && !take_at_most(last_take_[position_.mover])) return false;
  }
  return true;
}

bool PlayWalk::change_last_possible_move() {
  while (!steps_.empty()) {
    const Step step = undo();
    if (step.rounds == 0) {
      if (take_at_most(step.take - 1)) return true;
      continue;
    }
    // Spell out the last of the rounds. If it cannot change, no earlier one can: a lower take
    // would then cost more moves their size.
    add_rounds(step.rounds - 1);
    if (round_could_change()) {
      for (std::size_t move = 0; move < game_.players(); ++move) take(last_take_[position_.mover]);
    } else if (step.rounds > 1) {
      undo();
    }
  }
  return false;
}

bool PlayWalk::take_at_most(Pile limit) {
  const MoveSet& takes = game_.moves(position_.mover);
  const std::size_t next_mover = (position_.mover + 1) % game_.players();
  PerPlayer<Pile> last_takes = last_take_;
  for (auto amount = takes.largest_up_to(std::min(limit, position_.pile - (moves_left_ - 1)));
       amount && could_finish(position_.mover, *amount);
       amount = takes.largest_up_to(*amount - 1)) {
    meter_.tick(16);
    last_takes[position_.mover] = *amount;
    if (is_finishable({position_.pile - *amount, next_mover}, moves_left_ - 1, last_takes)) {
      take(*amount);
      return true;
    }
  }
  return false;
}

void PlayWalk::take(Pile amount) {
  meter_.tick(8);
  steps_.push_back({amount, std::exchange(last_take_[position_.mover], amount), 0});
  position_ = {position_.pile - amount, (position_.mover + 1) % game_.players()};
  --moves_left_;
}

void PlayWalk::repeat_round() {
  const Wide sum = round_sum();
  const Count most =
      std::min(moves_left_ / game_.players(), static_cast<Count>(position_.pile / sum));
  const auto possible = [&](Count rounds) {
    return is_finishable({position_.pile - static_cast<Pile>(rounds * sum), position_.mover},
                         moves_left_ - rounds * game_.players(), last_take_);
  };
  Count known = 0;
  while (known < most && possible(last_within(known, known + 2, most))) {
    known = last_within(known, known + 2, most);
  }
  if (known < most) known = last_where(known, last_within(known, known + 2, most) - 1, possible);
  add_rounds(known);
}

void PlayWalk::add_rounds(Count rounds) {
  if (rounds == 0) return;
  steps_.push_back({0, 0, rounds});
  position_.pile -= static_cast<Pile>(rounds * round_sum());
  moves_left_ -= rounds * game_.players();
}

PlayWalk::Step PlayWalk::undo() {
  const Step step = steps_.back();
  steps_.pop_back();
  if (step.rounds > 0) {
    position_.pile += static_cast<Pile>(step.rounds * round_sum());
    moves_left_ += step.rounds * game_.players();
  } else {
    position_ = {position_.pile + step.take,
                 (position_.mover + game_.players() - 1) % game_.players()};
    last_take_[position_.mover] = step.previous_take;
    ++moves_left_;
  }
  return step;
}

bool PlayWalk::could_finish(std::size_t player, Pile limit) const {
  const PerPlayer<Count> turns = share_turns(moves_left_, position_.mover, game_.players());
  Wide most = 0;
  for (std::size_t other = 0; other < game_.players(); ++other) {
    most += Wide{turns[other]} * (other == player ? limit : last_take_[other]);
  }
  return most >= position_.pile;
}

bool PlayWalk::round_could_change() const {
  for (std::size_t player = 0; player < game_.players(); ++player) {
    const auto lower = game_.moves(player).largest_up_to(last_take_[player] - 1);
    if (lower && could_finish(player, *lower)) return true;
  }
  return false;
}

bool PlayWalk::round_has_repeated() const {
  const auto players = static_cast<std::ptrdiff_t>(game_.players());
  return std::ssize(steps_) >= 2 * players &&
         std::all_of(steps_.end() - players, steps_.end(), [](const Step& step) {
           return step.rounds == 0 && step.take == step.previous_take;
         });
}

Wide PlayWalk::round_sum() const {
  return std::accumulate(last_take_.begin(), last_take_.end(), Wide{0});
}

bool PlayWalk::is_finishable(Position position, Count moves,
                             const PerPlayer<Pile>& last_takes) const {
  if (moves == 0 || position.pile < moves) return moves == 0 && position.pile == 0;
  Stocks stocks;
  for (std::size_t player = 0; player < game_.players(); ++player)
    stocks[player] = {last_takes[player]};
  // The greatest play falls by itself, so it needs no stocks.
  return oracle_({position.pile, position.mover, moves, moves,
                  past_first_play_ ? &stocks : nullptr}) == moves;
}

}  // namespace stones::detail
