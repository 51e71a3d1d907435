#include "plays/greedy_play.hpp"

#include "plays/tallies.hpp"
#include "rules/greedy.hpp"

namespace stones {

GreedyPlay detail::tally_greedy(const Game& game, Pile pile, std::uint64_t max_bytes,
                                Meter& meter) {
  const Pile unit = meter.job().unit();
  Tallies tallies(game.players(), max_bytes);
  const auto [moves, left] = play_greedily(
      game, pile, meter,
      [&](std::size_t player, Pile take, Count times) { tallies.add(player, take * unit, times); });
  return {std::move(tallies).into_play(pile * unit, moves), left * unit};
}

GreedyPlay greedy_play(const Game& game, Pile pile, const Limits& limits) {
  detail::Job job(limits);
  detail::Meter meter(job);
  return detail::tally_greedy(game, pile, limits.max_memory, meter);
}

Answer greedy_moves(const Game& game, Pile pile, const Limits& limits) {
  detail::Job job(limits);
  detail::Meter meter(job);
  return detail::count_greedy_moves(game, pile, meter);
}

}  // namespace stones
