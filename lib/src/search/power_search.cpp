#include "search/power_search.hpp"

#include <algorithm>

namespace stones::detail {
namespace {

/// Greedy is best for one set of powers, since each divides the next.
Count digit_sum(const Team& team, Pile pile) {
  Count sum = pile / team.powers.back();
  for (pile %= team.powers.back(); pile > 0; pile /= team.base()) sum += pile % team.base();
  return sum;
}

}  // namespace

PowerSearch::PowerSearch(const PowerGame& game, CacheAllowance allowance)
    : game_(game), walk_(game, {}, 0, allowance) {
  if (game.teams.size() == 2 && game.teams[0].base() == 2 && game.teams[1].base() == 3) {
    two_three_.emplace(game);
  }
}

Count PowerSearch::lower_bound(Position position) {
  if (game_.teams.size() == 1) return digit_sum(game_.teams[0], position.pile);

  PerPlayer<Pile> largest{};
  Wide round = 0;
  for (const Team& team : game_.teams) {
    const Pile power = team.powers[team.exponent_up_to(position.pile)];
    for (const std::size_t player : team.players) largest[player] = power;
    round += Wide{power} * team.players.size();
  }
  const auto rounds = static_cast<Count>(position.pile / std::max<Wide>(round, 1));
  Count moves = rounds * game_.players;
  Wide taken = rounds * round;
  for (; taken < position.pile; ++moves) taken += largest[(position.mover + moves) % game_.players];
  return moves;
}

Search::Finding PowerSearch::find(Position position, Count floor, Count ceiling, Watch& watch) {
  if (game_.teams.size() == 1) {
    watch.tick(16);
    const Count moves = digit_sum(game_.teams[0], position.pile);
    return {moves <= ceiling ? Answer{moves} : std::nullopt};
  }
  if (two_three_ && two_three_->serves(position.pile)) {
    return {two_three_->find(position, floor, ceiling, watch)};
  }
  walk_.allow_all_takes();
  return {walk(position, ceiling, watch)};
}

bool PowerSearch::may_finish_within(Position position, Count moves, const PerPlayer<Pile>& limits,
                                    Watch& watch) {
  PerTeam<Pile> largest{};
  for (std::size_t team = 0; team < game_.teams.size(); ++team) {
    for (const std::size_t player : game_.teams[team].players) {
      largest[team] = std::max(largest[team], limits[player]);
    }
  }
  walk_.limit_takes(largest);
  return walk(position, moves, watch).has_value();
}

Answer PowerSearch::walk(Position position, Count ceiling, Watch& watch) {
  const PerTeam<Count> quotas = game_.quotas(ceiling, position.mover);
  Answer found;
  walk_.run(position.pile, quotas, watch, [&](Pile ones, const PerTeam<Count>& left) {
    Count moves = ones;
    for (std::size_t team = 0; team < game_.teams.size(); ++team) {
      moves += quotas[team] - left[team];
    }
    // A shorter play has smaller quotas, and each team's larger takes must still fit its own.
    const PerTeam<Count> turns = game_.quotas(moves, position.mover);
    for (std::size_t team = 0; team < game_.teams.size(); ++team) {
      if (quotas[team] - left[team] > turns[team]) return false;
    }
    found = moves;
    return true;
  });
  return found;
}

}  // namespace stones::detail
