#include "stones/play.hpp"

#include "plays/tallies.hpp"
#include "rules/greedy.hpp"
#include "stones/greedy.hpp"

namespace stones {

Play::Run Play::run_at(std::size_t player, std::size_t index, Count times) const {
  if (parts_.empty()) {
    return {player, tallies_[player][index].take, times, cost_.value_or(0) / moves_ * times};
  }
  const Part& part = parts_[index];
  return {player, part.take, times, part.cost.value_or(0) * times, part.label};
}

void Play::for_each_run(const Visitor<const Run&>& visit) const try {
  for (std::size_t player = 0; player < players(); ++player) {
    for (std::size_t index = 0; index < tallies_[player].size(); ++index) {
      visit(run_at(player, index, tallies_[player][index].times));
    }
  }
} catch (const detail::VisitEnded&) {
  return;
}

void Play::for_each_turn(const Visitor<const Run&>& visit) const try {
  detail::PerPlayer<std::size_t> index{};
  detail::PerPlayer<Count> used{};
  for (Count made = 0; made < moves_; ++made) {
    const std::size_t player = made % players();
    if (winner_) {
      visit({player, turns_[static_cast<std::size_t>(made)], 1});
      continue;
    }
    visit(run_at(player, index[player], 1));
    if (++used[player] < tallies_[player][index[player]].times) continue;
    used[player] = 0;
    ++index[player];
  }
} catch (const detail::VisitEnded&) {
  return;
}

void Play::require_no_negatives() const {
  if (parts_.empty() || parts_.back().take >= 0) return;
  throw InputError("the play has a negative take; use total(), for_each_run() or for_each_turn()");
}

Pile Play::pile() const {
  require_no_negatives();
  return static_cast<Pile>(total_);
}

std::span<const TakeRun> Play::tally(std::size_t player) const {
  require_no_negatives();
  detail::require_player(player, players());
  return tallies_[player];
}

void Play::for_each_move(const Visitor<const Move&>& visit) const {
  for_each_turn([&, left = pile()](const Run& turn) mutable {
    const auto take = static_cast<Pile>(turn.take);
    visit({turn.player, take, left -= take});
  });
}

GreedyPlay greedy_play(const Game& game, Pile pile, const Limits& limits) {
  if (game.moves(0).has_negatives()) throw InputError("greedy knows no negative takes");
  detail::Job job(limits);
  detail::Meter meter(job);
  detail::Tallies tallies(game.players(), limits.max_memory);
  const auto add = [&](std::size_t player, Pile take, Count times) {
    tallies.add(player, take, times);
  };
  const Pile left = detail::play_greedily(game, pile, meter, add).second;
  return {std::move(tallies).into_play(pile), left};
}

}  // namespace stones
