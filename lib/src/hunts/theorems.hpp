#pragma once

#include <optional>

#include "engines/engine.hpp"

// What holds for all piles, however large, and so lets a hunt end.
namespace stones::detail {

/// No pile of the kind lies above `pile`, unless they never end.
struct Horizon {
  Wide pile = 0;
  bool is_endless = false;
};

/// Every pile can be emptied, by ones if need be.
bool has_ones(const Game& game);

/// What one move by each player takes if each makes their smallest unlimited take; 0 if one has
/// none.
Wide smallest_round(const Game& game);

/// The most moves that any possible pile needs, or 2^64-1 if that is not known.
Count most_moves_needed(const Workshop& shop);

/// The largest total of at most `moves` moves. Above 2^64-1 it is not exact.
Horizon largest_total(const Game& game, Count moves, Meter& meter);

/// The last impossible pile, or 0 if there is none, where that follows without a scan, and within
/// the allowance.
std::optional<Horizon> frobenius_number(Workshop& shop, Steps allowance, Meter& meter);

}  // namespace stones::detail
