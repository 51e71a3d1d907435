#pragma once

#include <memory_resource>
#include <vector>

#include "engines/common/game_context.hpp"
#include "rules/terms.hpp"

namespace stones::detail {

/// The takes low, low + step, ..., high of one team. A dense part has only some of those, the
/// members of a family, which must be looked up one by one.
struct SearchPart {
  Pile low;
  Pile high;
  Pile step;
  Count supply;  ///< Of each take.
  std::size_t team;
  bool is_dense = false;
  const Family* family = nullptr;  ///< A dense part's, if it has only one.

  /// If there is a play of some length, there is one with no more moves from this part.
  Count max_moves = unlimited;

  // Of this part and the team's later ones together:
  std::size_t next = 0;  ///< The first of those later ones.
  Pile smallest = 0;     ///< 0 if a move may be left out.
  Pile largest = 0;
  Pile divisor = 0;   ///< Of the differences between their takes and `smallest`.
  Count turns = 0;    ///< The sum of their max_moves.
  Pile capacity = 0;  ///< At least the most that so many moves take, or 2^64-1.

  /// Whether one more move from this part always takes as much as any from a later one could.
  bool outweighs_later = true;

  /// What `moves` moves from this part add up to, at most and at least. Each step between is
  /// reached too, by raising one take at a time. `moves` is within the supplies, so nothing wraps.
  [[nodiscard]] Wide most_total(Count moves) const { return Wide{moves} * high - crowding(moves); }
  [[nodiscard]] Wide least_total(Count moves) const { return Wide{moves} * low + crowding(moves); }

  /// How many moves its supplies allow.
  [[nodiscard]] Count stock() const {
    return clamp_to_u64((Wide{(high - low) / step} + 1) * supply);
  }

 private:
  /// How far the supply pushes so many moves away from one end: less than moves * (high - low).
  [[nodiscard]] Wide crowding(Count moves) const {
    if (moves <= supply) return 0;
    const Wide full = moves / supply;
    return (full * (full - 1) / 2 * supply + full * (moves % supply)) * step;
  }
};

/// The takes up to a limit, as the general search and the integer program see them.
struct PartList {
  /// Spans of up to so many takes become single takes.
  struct Splitting {
    Pile limited = 1;
    Pile unlimited = 1;
  };

  /// For the request's aim, supplies and stocks.
  PartList(const GameContext& context, const Request& request, Pile limit, Splitting splitting);

  /// Modulo the gcd of a round and of all differences, a play's total depends only on its length.
  struct Congruence {
    Wide modulus = 0;
    PerPlayer<Wide> totals{};  ///< Reduced; by the moves after the last whole round.
  };

  /// For plays that `mover` starts, in which each team takes from `firsts[team]` on.
  [[nodiscard]] Congruence congruence(const PerTeam<const SearchPart*>& firsts,
                                      std::size_t mover) const;

  /// First the listed takes of all teams, falling; then the dense parts, the densest last; then one
  /// empty part, which is every team's last `next`.
  std::pmr::vector<SearchPart> parts;
  std::size_t first_dense = 0;
  Teams teams;  ///< With supplies, each player is a team.
  PerTeam<const MoveSet*> sets{};

  /// If one team wants the shortest play, a shorter one is as good as any. A quota is then only an
  /// upper bound, as if 0 were a take.
  bool may_leave_out = false;

 private:
  void add_team(std::size_t team, Stock stock, bool respects_supplies, Splitting splitting);
  void add_team_apart(std::size_t team, Stock stock, Splitting splitting);
  void add_span(std::size_t team, Span span, Stock stock, Splitting splitting);
  void bound_copies(std::size_t team, bool thoroughly);
  void summarise();
};

}  // namespace stones::detail
