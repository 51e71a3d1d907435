#include "stones/play.hpp"

#include "plays/tallies.hpp"
#include "rules/greedy.hpp"
#include "stones/greedy.hpp"

namespace stones {

std::span<const TakeRun> Play::tally(std::size_t player) const {
  detail::require_player(player, tallies_.size());
  return tallies_[player];
}

void Play::for_each_move(const Visitor<const Move&>& visit) const try {
  detail::PerPlayer<std::size_t> run{};
  detail::PerPlayer<Count> used{};
  Move move{0, 0, pile_};
  for (Count made = 0; made < moves_; ++made) {
    move.player = made % tallies_.size();
    const TakeRun& current = tallies_[move.player][run[move.player]];
    if (++used[move.player] == current.times) {
      used[move.player] = 0;
      ++run[move.player];
    }
    move.take = current.take;
    move.left -= move.take;
    visit(move);
  }
} catch (const detail::VisitEnded&) {
  return;
}

GreedyPlay greedy_play(const Game& game, Pile pile, const Limits& limits) {
  detail::Job job(limits);
  detail::Meter meter(job);
  detail::Tallies tallies(game.players(), limits.max_memory);
  const auto [moves, left] = detail::play_greedily(
      game, pile, meter,
      [&](std::size_t player, Pile take, Count times) { tallies.add(player, take, times); });
  return {std::move(tallies).into_play(pile, moves), left};
}

}  // namespace stones
