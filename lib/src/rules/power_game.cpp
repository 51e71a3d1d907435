#include "rules/power_game.hpp"

#include <algorithm>
#include <utility>

#include "arithmetic.hpp"
#include "rules/terms.hpp"

namespace stones::detail {
namespace {

std::optional<std::vector<Pile>> as_powers(const MoveSet& set) {
  auto takes = list_takes(set, 64);
  if (!takes || takes->empty() || takes->back() != 1) return std::nullopt;
  std::vector<Pile>& powers = *takes;
  std::reverse(powers.begin(), powers.end());
  for (std::size_t index = 2; index < powers.size(); ++index) {
    if (Wide{powers[index - 1]} * powers[1] != powers[index]) return std::nullopt;
  }
  return takes;
}

}  // namespace

std::size_t Team::exponent_up_to(Pile limit) const {
  const auto above = std::upper_bound(powers.begin() + 1, powers.end(), limit);
  return static_cast<std::size_t>(above - powers.begin()) - 1;
}

std::optional<PowerGame> PowerGame::recognise(const Game& game) {
  std::vector<Team> teams;
  for (std::size_t player = 0; player < game.players(); ++player) {
    auto powers = as_powers(game.moves(player));
    if (!powers) return std::nullopt;
    const auto same = std::find_if(teams.begin(), teams.end(),
                                   [&](const Team& team) { return team.powers == *powers; });
    if (same == teams.end()) {
      teams.push_back({std::move(*powers), {player}});
    } else {
      same->players.push_back(player);
    }
  }
  std::sort(teams.begin(), teams.end(),
            [](const Team& a, const Team& b) { return a.base() < b.base(); });
  PowerGame found{std::move(teams), game.players(), {1}};
  std::vector<Pile>& powers = found.powers;
  for (const Team& team : found.teams) {
    const auto added = powers.insert(powers.end(), team.powers.begin() + 1, team.powers.end());
    std::inplace_merge(powers.begin(), added, powers.end());
  }
  const auto repeats = std::unique(powers.begin(), powers.end());
  found.share_a_root = repeats != powers.end();
  powers.erase(repeats, powers.end());
  found.is_chain = std::adjacent_find(powers.begin(), powers.end(),
                                      [](Pile a, Pile b) { return b % a != 0; }) == powers.end();
  return found;
}

PerTeam<Count> PowerGame::quotas(Count moves, std::size_t mover) const {
  const PerPlayer<Count> turns = share_turns(moves, mover, players);
  PerTeam<Count> sums{};
  for (std::size_t team = 0; team < teams.size(); ++team) {
    for (const std::size_t player : teams[team].players) sums[team] += turns[player];
  }
  return sums;
}

}  // namespace stones::detail
