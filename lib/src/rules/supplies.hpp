#pragma once

#include <algorithm>

#include "rules/terms.hpp"
#include "stones/game.hpp"

namespace stones::detail {

/// From this supply up, a pile is first solved without supplies, since few plays are that long.
inline constexpr Count ample_supply = 8;

/// When a game's supplies make a difference.
struct Supplies {
  explicit Supplies(const Game& game) : players(game.players()) {
    const auto count_in = [&](Pile smallest, Count supply) {
      const Wide too_many = (Wide{supply} + 1) * smallest;
      if (too_many > max_u64) return;
      harmless_up_to = std::min(harmless_up_to, static_cast<Pile>(too_many - 1));
      least = std::min(least, supply);
    };
    for (std::size_t player = 0; player < players; ++player) {
      const MoveSet& set = game.moves(player);
      for (const Span& span : spans_up_to(set, max_u64)) count_in(span.low, span.supply);
      for (const auto& dense : Terms::of(set).dense) {
        count_in(dense.family->smallest_from(1), dense.supply);
      }
    }
  }

  [[nodiscard]] bool may_bind(Pile pile) const { return pile > harmless_up_to; }

  /// Whether some play of that length could overdraw a supply.
  [[nodiscard]] bool may_bind(Pile pile, Count moves) const {
    return may_bind(pile) && divide_up<Count>(moves, players) > least;
  }

  std::size_t players;
  Pile harmless_up_to = max_u64;
  Count least = unlimited;
};

}  // namespace stones::detail
