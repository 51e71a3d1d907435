#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "rules/turns.hpp"
#include "stones/game.hpp"

namespace stones::detail {

/// The players who share one set of powers.
struct Team {
  std::vector<Pile> powers;          ///< 1, b, b^2, ... as far as the rules allow.
  std::vector<std::size_t> players;  ///< In turn order.

  /// Where 1 is the only power, any base fits; this gives the largest.
  [[nodiscard]] Pile base() const { return powers.size() > 1 ? powers[1] : ~Pile{0}; }

  /// The index of the largest power that is at most `limit`; 0 if there is none.
  [[nodiscard]] std::size_t exponent_up_to(Pile limit) const;

  /// Whether every power of the base up to `pile` is allowed.
  [[nodiscard]] bool is_whole_up_to(Pile pile) const { return pile / powers.back() < base(); }
};

/// A game in which each player takes the powers of one base, however its sets were written.
struct PowerGame {
  std::vector<Team> teams;     ///< By rising base.
  Teams turns;                 ///< Numbered as `teams` are.
  std::vector<Pile> powers{};  ///< Of all teams, ascending, each once.
  bool share_a_root = false;   ///< Whether two teams have a power above 1 in common, as 4 and 8 do.
  bool is_chain = false;       ///< Whether each power divides the next.

  static std::optional<PowerGame> recognise(const Game& game);
};

}  // namespace stones::detail
