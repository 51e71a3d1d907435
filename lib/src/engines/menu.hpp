#pragma once

#include <memory_resource>
#include <vector>

#include "engines/engine.hpp"
#include "rules/terms.hpp"

namespace stones::detail {

/// The takes low, low + step, ..., high of one team; or, for a stream, those of a dense family
/// between the two, which must be looked up one by one.
struct Part {
  Pile low;
  Pile high;
  Pile step;
  Count supply;
  std::size_t team;
  bool is_stream = false;
  const Family* family = nullptr;  ///< A stream's, if it has only one.
  Count most = unlimited;  ///< Some best play, if there is any, has no more moves from this part.

  // Of this part and the team's later ones:
  std::size_t next = 0;  ///< The first of those later ones.
  Pile smallest = 0;     ///< 0 if a move may be left out.
  Pile largest = 0;
  Pile divisor = 0;  ///< Of their differences from `smallest`.
  Count turns = 0;   ///< How many moves they hold.
  Pile capacity = 0;
  bool leads = true;  ///< Whether each move from this part is worth any from those.

  /// What `moves` moves from this part add up to, at most and at least. Each step between is
  /// reached too.
  [[nodiscard]] Wide most_total(Count moves) const { return Wide{moves} * high - crowding(moves); }
  [[nodiscard]] Wide least_total(Count moves) const { return Wide{moves} * low + crowding(moves); }

 private:
  /// How far the supply pushes so many moves away from one end.
  [[nodiscard]] Wide crowding(Count moves) const {
    if (moves <= supply) return 0;
    const Wide full = moves / supply;
    return (full * (full - 1) / 2 * supply + full * (moves % supply)) * step;
  }
};

/// The takes up to a limit, as the general search and the integer program see them. k moves are a
/// fixed quota for each player, in any order, so players with the same takes form one team.
struct Menu {
  /// Spans of up to so many takes become single takes.
  struct Splitting {
    Pile limited = 1;
    Pile unlimited = 1;
  };

  /// For the question's supplies and stocks.
  Menu(const Workshop& shop, const Question& question, Pile limit, Splitting splitting);

  /// How many of `moves` moves fall to each team when `mover` makes the first.
  [[nodiscard]] PerPlayer<Count> quotas(Count moves, std::size_t mover) const;

  /// Modulo the gcd of a round and of all differences, a play's total depends only on its length.
  struct Congruence {
    Wide modulus = 0;
    PerPlayer<Wide> totals{};  ///< Reduced; by the moves after the last whole round.
  };

  /// For plays that `mover` starts, in which each team takes from `firsts[team]` on.
  [[nodiscard]] Congruence congruence(const PerPlayer<const Part*>& firsts,
                                      std::size_t mover) const;

  /// First the listed takes of all teams, falling; then the streams, the densest last; then one
  /// empty part, which is every team's last `next`.
  std::pmr::vector<Part> parts;
  std::size_t first_stream = 0;
  std::size_t players;
  std::size_t teams = 0;
  PerPlayer<std::size_t> team_of{};
  PerPlayer<const MoveSet*> sets{};  ///< By team.

  /// With one team, a shorter play is as good as any, so a quota is only an upper bound.
  bool may_leave_out = false;

 private:
  void add_team(const MoveSet& set, Stock stock, bool supplied, Splitting splitting);
  void add_team_apart(const MoveSet& set, Stock stock, Splitting splitting);
  void add_span(Span span, Stock stock, Splitting splitting);
  void bound_copies(std::size_t team, bool thoroughly);
  void summarise();
};

}  // namespace stones::detail
