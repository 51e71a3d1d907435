#include "engines/powers/power_search.hpp"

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

Answer PowerSearch::lower_bound(const Question& question, Meter& /*meter*/) {
  if (game_.teams.size() == 1) return digit_sum(game_.teams[0], question.pile);

  PerPlayer<Pile> largest{};
  Wide round = 0;
  for (const Team& team : game_.teams) {
    const Pile power = team.powers[team.exponent_up_to(question.pile)];
    for (const std::size_t player : team.players) largest[player] = power;
    round += Wide{power} * team.players.size();
  }
  const auto rounds = static_cast<Count>(question.pile / std::max<Wide>(round, 1));
  Count moves = rounds * game_.players;
  Wide taken = rounds * round;
  for (; taken < question.pile; ++moves) taken += largest[(question.mover + moves) % game_.players];
  return moves;
}

Search::Finding PowerSearch::find(const Question& question, Count ceiling, Meter& meter) {
  if (game_.teams.size() == 1) {
    meter.tick(16);
    const Count moves = digit_sum(game_.teams[0], question.pile);
    return {moves <= ceiling ? Answer{moves} : std::nullopt};
  }
  if (two_three_ && two_three_->serves(question.pile)) {
    const Answer moves =
        two_three_->find({question.pile, question.mover}, question.floor, ceiling, meter);
    if (!moves || question.stocks == nullptr) return {moves};
  }
  return {walk(question, ceiling, meter)};
}

Answer PowerSearch::walk(const Question& question, Count ceiling, Meter& meter) {
  PerTeam<Pile> largest{};
  for (std::size_t team = 0; team < game_.teams.size(); ++team) {
    for (const std::size_t player : game_.teams[team].players) {
      largest[team] = std::max(largest[team], question.stock(player).largest);
    }
  }
  walk_.limit_takes(largest);
  const PerTeam<Count> quotas = game_.quotas(ceiling, question.mover);
  Answer found;
  walk_.run(question.pile, quotas, meter, [&](Pile ones, const PerTeam<Count>& left) {
    Count moves = ones;
    for (std::size_t team = 0; team < game_.teams.size(); ++team) {
      moves += quotas[team] - left[team];
    }
    // A shorter play has smaller quotas, and each team's larger takes must still fit its own.
    const PerTeam<Count> turns = game_.quotas(moves, question.mover);
    for (std::size_t team = 0; team < game_.teams.size(); ++team) {
      if (quotas[team] - left[team] > turns[team]) return false;
    }
    found = moves;
    return true;
  });
  return found;
}

std::unique_ptr<Engine> make_power_search(Workshop& shop) {
  return shop.powers ? std::make_unique<PowerSearch>(*shop.powers, shop.caches()) : nullptr;
}

}  // namespace stones::detail
