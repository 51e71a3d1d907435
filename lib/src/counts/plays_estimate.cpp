// Let everyone keep to their takes up to some cap, and pick a length at which the pile lies in the
// middle half of the totals that they can make. The choices of takes for that length are spread
// over about `pile` totals, and one in the middle gets at least its share. Near the least or the
// greatest total a pile may have very few plays, so nothing is said about those lengths.
#include "counts/plays_estimate.hpp"

#include <algorithm>
#include <cmath>

namespace stones::detail {
namespace {

/// The bits of C(a + b, a), by its entropy.
double bits_of_binomial(double a, double b) {
  if (a <= 0 || b <= 0) return 0;
  return (a * std::log1p(b / a) + b * std::log1p(a / b)) / std::log(2) -
         std::log2(8 * a * b / (a + b)) / 2;
}

/// The bits of the number of ways to make `turns` moves with so many takes.
double bits_of_choices(double takes, double turns, bool ordered, bool distinct) {
  if (distinct) return bits_of_binomial(turns, takes - turns);
  return ordered ? turns * std::log2(takes) : bits_of_binomial(turns, takes - 1);
}

}  // namespace

PlaysEstimate estimate_plays(const GameContext& context, const Match& pile, bool ordered) {
  const Game& game = context.game;
  const auto players = static_cast<double>(game.players());
  const auto stones = static_cast<double>(pile.pile);
  const bool has_lengths = context.question.plays == Question::Plays::of_lengths;
  double least = 0;
  Pile smallest_cap = 1;
  for (std::size_t player = 0; player < game.players(); ++player) {
    const Pile smallest = smallest_from(game.moves(player), 1).value_or(max_u64);
    least += static_cast<double>(smallest) / players;
    smallest_cap = std::max(smallest_cap, smallest);
  }
  PlaysEstimate most;
  for (Pile cap = pile.pile; cap >= smallest_cap; cap /= 2) {
    const double spread = static_cast<double>(largest_round(game, cap)) / players - least;
    const double shortest = std::min(std::ceil(stones / (least + spread * 3 / 4)), 0x1p63);
    const Count moves = has_lengths ? context.next_length(static_cast<Count>(shortest)).value_or(0)
                                    : pile.moves.value_or(0);
    const auto length = static_cast<double>(moves);
    const double longest = stones / (least + spread / 4);
    if (length < shortest || length > longest) continue;
    const PerPlayer<Count> turns = share_turns(moves, 0, game.players());
    // The lengths that follow it in that half have about as many.
    double lengths = 1;
    for (const auto& [first, last] : context.question.lengths) {
      if (!has_lengths || moves < first || moves > last) continue;
      lengths += std::min(longest, static_cast<double>(last)) - length;
    }
    double bits = std::log2(lengths / stones);
    for (std::size_t player = 0; player < game.players(); ++player) {
      bits += bits_of_choices(estimate_count(game.moves(player), cap),
                              static_cast<double>(turns[player]), ordered,
                              context.supplies.may_bind(pile.pile, moves));
    }
    if (bits > most.bits) most = {bits, moves};
  }
  return most;
}

}  // namespace stones::detail
