#include "engines/powers/power_walk.hpp"

namespace stones::detail {

PowerWalk::PowerWalk(const PowerGame& game, const PerTeam<std::size_t>& small, Pile slack,
                     CacheAllowance allowance)
    : game_(game),
      small_(small),
      slack_(slack),
      // A chain has so few states that remembering them is quicker than any filter.
      filter_(game.is_chain ? std::vector<Pile>{} : game.powers, slack,
              {allowance.budget, allowance.bytes / 2}),
      seen_({allowance.budget, allowance.bytes / 2}) {
  for (std::size_t index = 0; index < game.teams.size(); ++index) {
    largest_small_ = std::max(largest_small_, game.teams[index].powers[small[index]]);
  }
  PerTeam<Pile> largest{};
  largest.fill(max_u64);
  limit_takes(largest);
}

void PowerWalk::limit_takes(const PerTeam<Pile>& largest) {
  PerTeam<std::size_t> tops{};
  for (std::size_t index = 0; index < game_.teams.size(); ++index) {
    tops[index] = game_.teams[index].exponent_up_to(largest[index]);
  }
  if (tops == tops_ && !levels_.empty()) return;
  tops_ = tops;
  levels_.clear();
  for (std::size_t index = 0; index < game_.teams.size(); ++index) {
    const Team& team = game_.teams[index];
    for (std::size_t exponent = small_[index] + 1; exponent <= tops[index]; ++exponent) {
      levels_.push_back({team.powers[exponent], team.powers[exponent - 1],
                         power_above(index, exponent),
                         exponent == tops[index] ? max_u64 : team.base(), index});
    }
  }
  std::stable_sort(levels_.begin(), levels_.end(),
                   [](const Level& a, const Level& b) { return a.power > b.power; });
}

Pile PowerWalk::power_above(std::size_t team, std::size_t exponent) const {
  return exponent < tops_[team] ? game_.teams[team].powers[exponent + 1] : max_u64;
}

Wide PowerWalk::small_reach(const PerTeam<Count>& quotas) const {
  Wide sum = 0;
  for (std::size_t index = 0; index < game_.teams.size(); ++index) {
    const Team& team = game_.teams[index];
    sum += reach(quotas[index], team.powers[small_[index]], power_above(index, small_[index]));
  }
  return sum;
}

PowerWalk::Node PowerWalk::start(Pile pile, const PerTeam<Count>& quotas) {
  left_ = quotas;
  const auto usable = std::partition_point(
      levels_.begin(), levels_.end(), [pile](const Level& level) { return level.power > pile; });
  Node root{levels_.data() + (usable - levels_.begin()), pile, slack_, 0, 0};

  for (std::size_t index = 0; index < game_.teams.size(); ++index) {
    const Team& team = game_.teams[index];
    const std::size_t exponent = std::min(team.exponent_up_to(pile), tops_[index]);
    root.capacity += reach(quotas[index], team.powers[exponent], power_above(index, exponent));
    root.moves += quotas[index];
  }
  code_ = TurnsCode(quotas, game_.teams.size());
  remembers_ = game_.share_a_root &&
               (Wide{code_.size} * (levels_.size() + 1)) << game_.teams.size() < max_u64;
  if (game_.is_chain) {
    Level lower{1, 0, 0, 0, 0};
    for (auto level = levels_.rbegin(); level != levels_.rend(); lower = *level++) {
      level->moves_below = pile % level->power / lower.power + lower.moves_below;
    }
  }
  seen_.mark_stale();
  ++run_number_;
  return root;
}

/// In a chain greedy is best, and takes from above leave the remainder as the pile had it.
bool PowerWalk::needs_more_moves(const Node& node) const {
  return game_.is_chain && slack_ == 0 && node.level != levels_.data() + levels_.size() &&
         node.rest / node.level->power + node.level->moves_below > node.moves;
}

bool PowerWalk::seen_before(const Node& node) {
  const auto level = static_cast<std::uint64_t>(node.level - levels_.data());
  const std::size_t teams = game_.teams.size();
  const StateCache::Key key{node.rest,
                            (level << teams | node.closed) * code_.size + code_.of(left_, teams)};
  if (seen_.recall(key) == run_number_) return true;
  seen_.remember(key, run_number_);
  return false;
}

}  // namespace stones::detail
