#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "arithmetic.hpp"
#include "engines/common/coarse_table.hpp"
#include "engines/common/state_cache.hpp"
#include "rules/power_game.hpp"

namespace stones::detail {

/// Lists the ways to choose a play's large takes, from the largest power down, within each team's
/// quota of moves. The search and the windows differ only in what they do with the rest.
///
/// It visits one normal form of each team's takes. If a team takes b^e as often as b times, and
/// besides some b^f with 0 < f <= e, then merging the first into b^(e+1) and splitting the second
/// keeps both sum and count. So a power other than the largest allowed is taken under b times,
/// or b times with nothing but ones to follow.
///
/// Cost: exponential in the digits of the pile, and steep in the quotas.
class PowerWalk {
 public:
  /// A team's powers above exponent `small[team]` are large. The large takes may leave `slack`
  /// more than the small ones could take. `game` must outlive the walk.
  PowerWalk(const PowerGame& game, const PerTeam<std::size_t>& small, Pile slack,
            CacheAllowance allowance);

  [[nodiscard]] CoarseTable& filter() { return filter_; }

  /// Forbids each team's powers above `largest[team]`.
  void limit_takes(const PerTeam<Pile>& largest);

  /// Calls leaf(rest of the pile, each team's moves left) for each choice, until it returns true.
  /// Returns whether it did.
  template <class Leaf>
  bool run(Pile pile, const PerTeam<Count>& quotas, Meter& meter, const Leaf& leaf) {
    const Node root = start(pile, quotas);
    return filter_.pay_by(pile, meter,
                          [&] { return root.rest <= root.capacity && descend(root, meter, leaf); });
  }

  /// The most that small takes add up to in normal form.
  [[nodiscard]] Wide small_reach(const PerTeam<Count>& quotas) const;

 private:
  struct Level {
    Pile power;
    Pile below;
    Pile above;
    Count most;  // How often the power may be taken; that often closes the team.
    std::size_t team;
    Count moves_below =
        0;  // In a chain, the fewest moves for the pile's remainder modulo this power.
  };

  struct Node {
    const Level* level;
    Pile rest;
    Wide capacity;  // The most that the moves left can take, plus the slack.
    Count moves;
    unsigned closed;  // A bit for each team that takes only ones from here.
  };

  /// The most that `moves` moves take in normal form, from `power` down. `above` is the next
  /// power, or 2^64-1.
  static Wide reach(Count moves, Pile power, Pile above) {
    return std::min(Wide{moves} * power, Wide{above} + moves);
  }

  [[nodiscard]] Pile power_above(std::size_t team, std::size_t exponent) const;
  Node start(Pile pile, const PerTeam<Count>& quotas);
  [[nodiscard]] bool needs_more_moves(const Node& node) const;
  bool seen_before(const Node& node);

  /// Most nodes have few moves left, and no child that passes the filter. This finds
  /// that out with independent probes and few branches.
  [[nodiscard]] bool filter_ends_every_child(const Node& node) const {
    const Pile due = node.rest - std::min(node.rest, slack_);
    bool hope = false;
    for (const Level* level = node.level; level != levels_.data() + levels_.size(); ++level) {
      if (Wide{level->power} * node.moves < due) {
        return !hope && Wide{largest_small_} * node.moves < due;
      }
      const bool legal = left_[level->team] > 0 && level->power <= node.rest;
      const bool passes = filter_.may_take(node.rest - level->power, node.moves - 1);
      hope |= legal && passes;
    }
    return false;
  }

  template <class Leaf>
  bool descend(Node node, Meter& meter, const Leaf& leaf) {
    meter.tick(remembers_ ? 10 + seen_.steps_per_use() : 10);
    if (node.moves > 0 && node.moves <= std::min<Count>(filter_.depth(), coarse_depth) &&
        filter_ends_every_child(node)) {
      return false;
    }
    if (remembers_ && (needs_more_moves(node) || seen_before(node))) return false;
    for (const Level* const end = levels_.data() + levels_.size(); node.level != end;
         ++node.level) {
      const Level& level = *node.level;
      const Count left = left_[level.team];
      if (left == 0 || (node.closed >> level.team & 1) != 0) continue;
      const Wide others = node.capacity - reach(left, level.power, level.above);

      Count times = node.rest < level.power ? 0 : node.rest / level.power;
      for (times = std::min({times, left, level.most}); times > 0; --times) {
        const bool closes = times == level.most;
        const Node child{
            node.level + 1, node.rest - times * level.power,
            others + (closes ? left - times : reach(left - times, level.below, level.power)),
            node.moves - times, node.closed | (closes ? 1U << level.team : 0)};
        // Taking it once less frees a move, but no smaller power makes up for it.
        if (child.rest > child.capacity && !closes) return false;
        if (child.rest > child.capacity || !filter_.may_take(child.rest, child.moves)) continue;
        left_[level.team] = left - times;
        const bool stopped = descend(child, meter, leaf);
        left_[level.team] = left;
        if (stopped) return true;
      }
      node.capacity = others + reach(left, level.below, level.power);
      if (node.rest > node.capacity) return false;
    }
    return leaf(node.rest, left_);
  }

  const PowerGame& game_;
  PerTeam<std::size_t> small_;
  PerTeam<std::size_t> tops_{};  // The largest exponents allowed.
  Pile largest_small_ = 1;
  Pile slack_;
  std::vector<Level> levels_;
  CoarseTable filter_;
  PerTeam<Count> left_{};

  // Bases with a common root, such as 4 and 8, reach one state in many ways.
  bool remembers_ = false;
  StateCache seen_;
  std::uint64_t run_number_ = 0;
  TurnsCode code_;
};

}  // namespace stones::detail
