#include "search/power_walk.hpp"

namespace stones::detail {
namespace {

std::vector<Pile> all_powers(const PowerGame& game) {
  std::vector<Pile> powers;
  for (const Team& team : game.teams) {
    powers.insert(powers.end(), team.powers.begin(), team.powers.end());
  }
  return powers;
}

Pile power_above(const Team& team, std::size_t exponent) {
  return exponent + 1 < team.powers.size() ? team.powers[exponent + 1] : max_u64;
}

}  // namespace

PowerWalk::PowerWalk(const PowerGame& game, const PerTeam<std::size_t>& small, Pile slack,
                     CacheAllowance allowance)
    : game_(game),
      small_(small),
      slack_(slack),
      filter_(all_powers(game), slack, {allowance.budget, allowance.bytes / 2}),
      seen_({allowance.budget, allowance.bytes / 2}) {
  for (std::size_t index = 0; index < game.teams.size(); ++index) {
    const Team& team = game.teams[index];
    largest_small_ = std::max(largest_small_, team.powers[small[index]]);
    for (std::size_t exponent = small[index] + 1; exponent < team.powers.size(); ++exponent) {
      const bool largest = exponent + 1 == team.powers.size();
      levels_.push_back({team.powers[exponent], team.powers[exponent - 1],
                         power_above(team, exponent), largest ? max_u64 : team.base(), index});
    }
  }
  std::stable_sort(levels_.begin(), levels_.end(),
                   [](const Level& a, const Level& b) { return a.power > b.power; });
  share_a_root_ = std::adjacent_find(levels_.begin(), levels_.end(), [](auto& a, auto& b) {
                    return a.power == b.power;
                  }) != levels_.end();
}

Wide PowerWalk::small_reach(const PerTeam<Count>& quotas) const {
  Wide sum = 0;
  for (std::size_t index = 0; index < game_.teams.size(); ++index) {
    const Team& team = game_.teams[index];
    sum += reach(quotas[index], team.powers[small_[index]], power_above(team, small_[index]));
  }
  return sum;
}

PowerWalk::Node PowerWalk::start(Pile pile, const PerTeam<Count>& quotas, Watch& watch) {
  filter_.prepare(pile, last_steps_, watch);
  left_ = quotas;
  const auto usable = std::partition_point(
      levels_.begin(), levels_.end(), [pile](const Level& level) { return level.power > pile; });
  Node root{levels_.data() + (usable - levels_.begin()), pile, slack_, 0, 0};

  // A state's key counts in mixed radix: its level, the closed teams, each team's moves left.
  Wide weight = (levels_.size() + 1) << game_.teams.size();
  for (std::size_t index = 0; index < game_.teams.size(); ++index) {
    const Team& team = game_.teams[index];
    const std::size_t exponent = team.exponent_up_to(pile);
    root.capacity += reach(quotas[index], team.powers[exponent], power_above(team, exponent));
    root.moves += quotas[index];
    key_weights_[index] = clamp_to_u64(weight);
    weight = Wide{key_weights_[index]} * (Wide{quotas[index]} + 1);
  }
  remembers_ = share_a_root_ && weight < max_u64;
  seen_.mark_stale();
  ++run_number_;
  return root;
}

bool PowerWalk::seen_before(const Node& node) {
  const auto level = static_cast<std::uint64_t>(node.level - levels_.data());
  StateCache::Key key{node.rest, level << game_.teams.size() | node.closed};
  for (std::size_t team = 0; team < game_.teams.size(); ++team) {
    key.context += left_[team] * key_weights_[team];
  }
  if (seen_.recall(key) == run_number_) return true;
  seen_.remember(key, run_number_);
  return false;
}

}  // namespace stones::detail
