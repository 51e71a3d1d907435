#pragma once

#include <cstddef>

#include "arithmetic.hpp"
#include "rules/terms.hpp"
#include "rules/turns.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Counts of plays stick here, so the sum of two cannot wrap.
inline constexpr Wide too_many_plays = Wide{1} << 64;

/// Counts the plays of a given length as a knapsack. It measures each take by its distance from
/// the player's largest, or from their smallest if that gives a smaller total. A play is then, for
/// each player, at most their quota of distances above 0, and all add up to one known gap.
/// Cost: gap * takes, times the quota where that binds.
class GapRecurrence {
 public:
  /// Some play of `moves` moves must empty `pile`, and no supply may bind.
  GapRecurrence(const Game& game, Pile pile, Count moves);

  [[nodiscard]] double bytes() const { return cells() * sizeof(Wide); }

  /// About how many Meter steps count() takes.
  [[nodiscard]] double steps() const;

  [[nodiscard]] Wide count(MemoryBudget& budget, Meter& meter) const;

 private:
  [[nodiscard]] double cells() const;
  [[nodiscard]] Wide count_in_boxes(std::span<Wide> ways, Meter& meter) const;

  /// The takes within the gap of the player's origin; none for a player who does not move.
  [[nodiscard]] Span usable(std::size_t player) const;

  /// The player's quota, or 0 if the gap is too small for it to bind.
  [[nodiscard]] Count layers(std::size_t player) const;

  const Game& game_;
  PerPlayer<Count> turns_;
  PerPlayer<Pile> origin_{};
  bool are_ranges_ = true;  // Whether each player has one range, of these widths.
  PerPlayer<Pile> widths_{};
  bool from_largest_ = false;
  Pile gap_ = 0;
};

}  // namespace stones::detail
