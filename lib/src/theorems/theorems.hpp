#pragma once

#include <optional>

#include "choice/answerer.hpp"

// What holds for all piles, however large, and so lets a hunt end. "Possible" and "moves" refer to
// the plays that the context's question is about.
namespace stones::detail {

/// Whether a pile is possible as soon as it has any play at all.
inline bool allows_any_play(const GameContext& context) {
  return context.aim == Aim::shortest || context.aim == Aim::longest;
}

/// Whether every pile is possible, by ones if need be.
bool has_ones(const GameContext& context);

/// What a round takes if each player makes their smallest unlimited take; 0 if one has none.
Wide smallest_round(const Game& game);

/// As Answerer::closing_run().
std::pair<Wide, Wide> closing_run(const GameContext& context);

/// The most moves that any possible pile needs, or 2^64-1 if that is not known.
Count most_moves_needed(const GameContext& context);

/// The largest possible pile of at most `moves` moves, or 0. Above 2^64-1 it is not exact.
LastPile largest_total(const GameContext& context, Count moves, Meter& meter);

/// The last impossible pile, or 0 for none, if that follows within the allowance and with no scan.
std::optional<LastPile> frobenius_number(GameContext& context, Steps allowance, Meter& meter);

/// The same by Richert's theorem, for one player whose takes go on for ever and all have supplies.
std::optional<LastPile> last_gap_of_stock(const MoveSet& set, MemoryBudget& budget, Meter& meter);

/// For one player: the end of the run of possible piles from 0. Above `enough` it may be too low.
std::optional<LastPile> last_before_a_gap(const GameContext& context, Pile enough, Meter& meter);

}  // namespace stones::detail
