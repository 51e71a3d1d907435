#include "plays/play_walk.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "plays/tallies.hpp"
#include "stones/errors.hpp"

namespace stones::detail {
namespace {

/// The walk promises the engines that no play of a rest is better than the one it asks for. That
/// must hold in the game that they are asked about, which has no supplies unless this says so.
/// If no play of `moves` moves can overdraw a supply, no shorter one can, so a shortest play stays
/// the shortest without them. But a longer one can, so a longest play needs them whenever the pile
/// is large enough to overdraw one.
bool needs_supplies(const GameContext& context, Pile pile, Count moves) {
  return context.aim == Aim::longest ? context.supplies.may_bind(pile)
                                     : context.supplies.may_bind(pile, moves);
}

/// A play is known to exist, so one that is not found is a fault, and must not be printed in part.
void require_play(bool is_found) {
  if (!is_found) throw Error("the engines disagree about a play; please report this question");
}

}  // namespace

PlayWalk::PlayWalk(Chooser& chooser, Position start, Count moves, Meter& meter)
    : game_(chooser.context().game),
      budget_(chooser.context().budget),
      pile_(start.pile),
      supplied_(needs_supplies(chooser.context(), start.pile, moves)),
      meter_(meter),
      chooser_(chooser),
      // What is left of a shortest or a longest play is one too, which lets more engines serve it.
      aim_(chooser.context().question.plays == Question::Plays::of_lengths ? Aim::least_length
                                                                           : chooser.context().aim),
      steps_(&chooser.context().budget),
      position_(start),
      moves_left_(moves),
      last_take_(largest_takes(game_, start.pile)) {
  const Terms& terms = Terms::of(game_.moves(0));
  if (chooser.context().teams.count == 1 && terms.spans.empty() && terms.dense.size() == 1) {
    sole_family_ = terms.dense[0].family.get();
  }
  for (std::size_t player = 0; player < game_.players(); ++player) {
    smallest_[player] = smallest_from(game_.moves(player), 1).value_or(0);
  }
}

Pile PlayWalk::first_take() {
  assert(steps_.empty() && moves_left_ > 0);
  require_play(take_at_most(last_take_[position_.mover]));
  return steps_[0].take;
}

bool PlayWalk::next() {
  if (!past_first_play_) {
    require_play(finish_play());
    return past_first_play_ = true;
  }
  // The engines may allow any order of takes, so a beginning may have no falling end.
  while (change_last_possible_move()) {
    if (finish_play()) return true;
  }
  return false;
}

Play PlayWalk::play() const {
  Tallies tallies(game_.players(), budget_.available());
  PerPlayer<Pile> latest = largest_takes(game_, pile_);
  const auto add = [&](std::size_t player, Count times) {
    tallies.add(player, latest[player], times);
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
  return std::move(tallies).into_play(pile_);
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
  // A play's next take is found by bisection in a span of this length, and by trying each below.
  constexpr Pile shortest_bisected_span = 32;
  const std::size_t mover = position_.mover;
  const MoveSet& takes = game_.moves(mover);
  if (limit == last_take_[mover] && turns_in_stock(mover) == 0) --limit;
  for (Pile amount = candidate(std::min(limit, room_for_take()));
       amount != 0 && could_finish(mover, amount); amount = candidate(amount - 1)) {
    const Span* const span = span_at(takes, amount);
    const Pile low =
        span != nullptr && amount - span->low >= shortest_bisected_span ? span->low : amount;
    const Pile found = finishes_after(amount, amount) ? amount
                       : low < amount                 ? largest_in(low, amount - 1)
                                                      : 0;
    if (found != 0) {
      take(found);
      return true;
    }
    amount = low;
  }
  return false;
}

Pile PlayWalk::room_for_take() const {
  const std::size_t players = game_.players();
  const PerPlayer<Count> turns =
      share_turns(moves_left_ - 1, (position_.mover + 1) % players, players);
  Wide least = 0;
  for (std::size_t player = 0; player < players; ++player) {
    least += Wide{turns[player]} * smallest_[player];
  }
  return subtract_to_zero(position_.pile, clamp_to_u64(least));
}

Pile PlayWalk::candidate(Pile limit) const {
  const MoveSet& takes = game_.moves(position_.mover);
  const Pile pile = position_.pile;
  if (sole_family_ != nullptr) {
    Steps steps = 0;
    limit = sole_family_->largest_in_sum(std::min(limit, Terms::max_take(takes)), pile, moves_left_,
                                         steps);
    meter_.tick(steps);
    return limit;
  }
  // For the last two moves, the sets leapfrog, which costs only as much as the sparser has takes.
  const MoveSet& replies = game_.moves((position_.mover + 1) % game_.players());
  while (true) {
    meter_.tick(16);
    const Pile amount = takes.largest_up_to(limit).value_or(0);
    if (moves_left_ != 2 || amount == 0 || !could_finish(position_.mover, amount)) return amount;
    const Pile reply = smallest_from(replies, pile - amount).value_or(pile);
    if (reply == pile - amount) return amount;
    limit = subtract_to_zero(pile, reply);
  }
}

Pile PlayWalk::largest_in(Pile low, Pile high) const {
  if (!could_finish(position_.mover, high) || !finishes_after(low, high)) return 0;
  if (low == high) return low;
  const Pile middle = low + (high - low) / 2;
  const Pile upper = largest_in(middle + 1, high);
  return upper != 0 ? upper : largest_in(low, middle);
}

bool PlayWalk::finishes_after(Pile low, Pile high) const {
  Stocks stocks = stocks_after(0);
  Stock& own = stocks[position_.mover];
  own = {high, high, high == own.take ? own.used + 1 : 1};
  return is_finishable({position_.pile - low, (position_.mover + 1) % game_.players()}, high - low,
                       moves_left_ - 1, stocks);
}

Stocks PlayWalk::stocks_after(Count rounds) const {
  Stocks stocks;
  for (std::size_t player = 0; player < game_.players(); ++player) {
    stocks[player] = {last_take_[player], last_take_[player], repeats_[player] + rounds};
  }
  return stocks;
}

Count PlayWalk::turns_in_stock(std::size_t player) const {
  return supplied_ ? supply_of(game_.moves(player), last_take_[player]) - repeats_[player]
                   : unlimited;
}

void PlayWalk::take(Pile amount) {
  meter_.tick(8);
  const std::size_t mover = position_.mover;
  steps_.push_back({amount, last_take_[mover], repeats_[mover], 0});
  repeats_[mover] = amount == last_take_[mover] ? repeats_[mover] + 1 : 1;
  last_take_[mover] = amount;
  position_ = {position_.pile - amount, (mover + 1) % game_.players()};
  --moves_left_;
}

void PlayWalk::repeat_round() {
  const Wide sum = round_sum();
  Count most = std::min(moves_left_ / game_.players(), static_cast<Count>(position_.pile / sum));
  for (std::size_t player = 0; player < game_.players(); ++player) {
    most = std::min(most, turns_in_stock(player));
  }
  const auto possible = [&](Count rounds) {
    return is_finishable({position_.pile - static_cast<Pile>(rounds * sum), position_.mover}, 0,
                         moves_left_ - rounds * game_.players(), stocks_after(rounds));
  };
  add_rounds(last_where_near(most, 0, most, possible));  // Most often all but a few rounds repeat.
}

void PlayWalk::add_rounds(Count rounds) {
  if (rounds == 0) return;
  steps_.push_back({0, 0, 0, rounds});
  for (Count& repeats : repeats_) repeats += rounds;
  position_.pile -= static_cast<Pile>(rounds * round_sum());
  moves_left_ -= rounds * game_.players();
}

PlayWalk::Step PlayWalk::undo() {
  const Step step = steps_.back();
  steps_.pop_back();
  if (step.rounds > 0) {
    position_.pile += static_cast<Pile>(step.rounds * round_sum());
    moves_left_ += step.rounds * game_.players();
    for (Count& repeats : repeats_) repeats -= step.rounds;
  } else {
    position_ = {position_.pile + step.take,
                 (position_.mover + game_.players() - 1) % game_.players()};
    last_take_[position_.mover] = step.previous_take;
    repeats_[position_.mover] = step.previous_repeats;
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

bool PlayWalk::is_finishable(Position position, Pile slack, Count moves,
                             const Stocks& stocks) const {
  if (moves == 0 || position.pile < moves) return moves == 0 && position.pile <= slack;
  Request request{position.pile, position.mover, aim_,
                  moves,         moves,          std::min(slack, position.pile - moves)};
  // The greatest play falls by itself, so only supplies make it need the stocks.
  PerPlayer<Pile> largest{};
  std::transform(stocks.begin(), stocks.end(), largest.begin(),
                 [](Stock stock) { return stock.largest; });
  request.respects_supplies = supplied_;
  request.stocks = supplied_ ? &stocks : nullptr;
  request.useful_up_to = past_first_play_ ? &largest : nullptr;
  return chooser_.decide(request, meter_).is_found();
}

}  // namespace stones::detail
