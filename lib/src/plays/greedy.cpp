#include "stones/greedy.hpp"

#include "plays/greedy.hpp"
#include "plays/tallies.hpp"

namespace stones {

GreedyPlay greedy_play(const Game& game, Pile pile, const Limits& limits) {
  detail::Job job(limits);
  detail::Meter meter(job);
  detail::Tallies tallies(game.players(), limits.max_memory);
  const auto [moves, left] = detail::play_greedily(
      game, pile, meter,
      [&](std::size_t player, Pile take, Count times) { tallies.add(player, take, times); });
  return {std::move(tallies).into_play(pile, moves), left};
}

Answer greedy_moves(const Game& game, Pile pile, const Limits& limits) {
  detail::Job job(limits);
  detail::Meter meter(job);
  return detail::count_greedy_moves(game, pile, meter);
}

}  // namespace stones
