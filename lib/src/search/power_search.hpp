#pragma once

#include <optional>

#include "rules/power_game.hpp"
#include "search/power_walk.hpp"
#include "search/search.hpp"
#include "search/two_three_search.hpp"

namespace stones::detail {

/// The search for any game of powers. It walks every take above 1; ones fill the rest of the pile,
/// which fixes the length of the play. Cost: that of PowerWalk.
class PowerSearch final : public Search {
 public:
  /// `game` must outlive the search.
  PowerSearch(const PowerGame& game, CacheAllowance allowance);

  bool may_finish_within(Position position, Count moves, const PerPlayer<Pile>& limits,
                         Watch& watch) override;

 private:
  Count lower_bound(Position position) override;
  Finding find(Position position, Count floor, Count ceiling, Watch& watch) override;
  Answer walk(Position position, Count ceiling, Watch& watch);

  const PowerGame& game_;
  PowerWalk walk_;
  std::optional<TwoThreeSearch> two_three_;
};

}  // namespace stones::detail
