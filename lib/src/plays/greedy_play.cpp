#include "plays/tallies.hpp"
#include "rules/greedy.hpp"
#include "stones/greedy.hpp"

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

}  // namespace stones
