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
  std::vector<Team> singles;
  for (std::size_t player = 0; player < game.players(); ++player) {
    auto powers = as_powers(game.moves(player));
    if (!powers) return std::nullopt;
    singles.push_back({std::move(*powers), {}});
  }
  const auto same = [&](std::size_t a, std::size_t b) {
    return singles[a].powers == singles[b].powers;
  };
  PowerGame found{{}, Teams(game.players(), same), {1}};
  Teams& turns = found.turns;
  const std::span firsts(turns.first_player.data(), turns.count);
  std::sort(firsts.begin(), firsts.end(),
            [&](std::size_t a, std::size_t b) { return singles[a].base() < singles[b].base(); });
  for (const std::size_t first : firsts) {
    Team& team = found.teams.emplace_back(singles[first]);
    for (std::size_t player = 0; player < game.players(); ++player) {
      if (!same(first, player)) continue;
      team.players.push_back(player);
      turns.of_player[player] = found.teams.size() - 1;
    }
  }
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

}  // namespace stones::detail
