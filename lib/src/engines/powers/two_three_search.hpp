#pragma once

#include <optional>

#include "engines/powers/low_digit_list.hpp"
#include "engines/powers/ternary_walk.hpp"
#include "rules/power_game.hpp"

namespace stones::detail {

/// The tuned search for bases 2 and 3. Most of a walk goes into branches that spend nearly every
/// move on high digits. LowDigitList finds all such plays directly, so the walk may skip them.
class TwoThreeSearch {
 public:
  /// `game` has the teams of base 2 and base 3, and must outlive the search.
  explicit TwoThreeSearch(const PowerGame& game) : game_(game) {}

  /// False if the rules forbid some power up to the pile, or the play may be very long.
  [[nodiscard]] bool serves(Position position, Count ceiling) const {
    return game_.teams[0].is_whole_up_to(position.pile) &&
           game_.teams[1].is_whole_up_to(position.pile) &&
           quota(ceiling, position.mover).threes <= TernaryWalk::most_digits;
  }

  /// The length of some play of `floor` to `ceiling` moves.
  Answer find(Position position, Count floor, Count ceiling, Meter& meter);

 private:
  [[nodiscard]] TwoThreeQuota quota(Count moves, std::size_t mover) const;

  const PowerGame& game_;
  TernaryWalk walk_;
  std::uint64_t steps_without_list_ = 0;
  std::optional<LowDigitList> list_;

  // One pass over the list serves several lengths of play for the same pile.
  Pile listed_pile_ = 0;
  TwoThreeQuota listed_quota_{};
  std::vector<Pile> listed_totals_;
};

}  // namespace stones::detail
