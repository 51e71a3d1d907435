#include "theorems/theorems.hpp"

#include <algorithm>
#include <array>

#include "engines/common/part_list.hpp"

namespace stones::detail {
namespace {

struct Haul {
  Wide total = 0;
  Count moves = 0;
};

/// A player's largest `moves` takes, or as many as they have. It stops counting past 2^64.
Haul largest_haul(const MoveSet& set, Count moves, Meter& meter) {
  Haul haul;
  for (auto take = set.largest_up_to(max_u64); take && haul.moves < moves;) {
    const Pile low = Terms::of(set).dense.empty() ? span_at(set, *take)->low : *take;
    const SearchPart part{low, *take, 1, supply_of(set, *take), 0};
    const Count made = std::min(moves - haul.moves, part.stock());
    haul = {haul.total + part.most_total(made), haul.moves + made};
    if (haul.total > max_u64) return {Wide{max_u64} + 1, moves};
    meter.tick(30);
    take = set.largest_up_to(low - 1);
  }
  return haul;
}

}  // namespace

Wide smallest_round(const Game& game) {
  Wide round = 0;
  for (std::size_t player = 0; player < game.players(); ++player) {
    const std::optional<Pile> take = smallest_unlimited(game.moves(player));
    if (!take) return 0;
    round += *take;
  }
  return round;
}

bool has_ones(const GameContext& context) {
  return context.aim != Aim::least_length && smallest_round(context.game) == context.game.players();
}

/// While more moves are allowed, a round of smallest takes extends a play to a larger pile. They
/// are allowed after any play of a pile that is too large for the lengths before the last gap.
std::pair<Wide, Wide> closing_run(const GameContext& context) {
  const std::vector<Selection::Range>& lengths = context.question.lengths;
  if (context.aim == Aim::greedy || lengths.back().most < max_u64) return {};
  // Ones alone make any pile that is as large as the last lengths.
  const Wide round = smallest_round(context.game);
  if (round == context.game.players()) return {round, lengths.back().least};
  const Count moves = lengths.size() > 1 ? lengths[lengths.size() - 2].most : 0;
  return {round, Wide{clamp_to_u64(largest_round(context.game))} * moves};
}

/// Waring's problem (Lagrange, Wieferich and Kempner, Balasubramanian, Deshouillers and Dress,
/// Chen, Pillai), and Cauchy's theorem that m polygonal numbers of order m always do.
Count most_moves_needed(const GameContext& context) {
  const MoveSet& set = context.game.moves(0);
  if (context.aim != Aim::shortest) return context.question.lengths.back().most;
  if (!context.is_one_set() || context.supplies.may_bind(max_u64) ||
      Terms::max_take(set) != max_u64) {
    return max_u64;
  }
  if (const Span* const all = span_at(set, 1); all != nullptr && all->high == max_u64) return 1;
  Count most = max_u64;
  for (const SuppliedFamily& dense : Terms::of(set).dense) {
    const auto offer = [&](const std::string& formula, Count moves) {
      if (polynomial_family(parse_formula(formula, true), "")->key() == dense.family->key()) {
        most = std::min(most, moves);
      }
    };
    constexpr std::array<Count, 5> waring{4, 9, 19, 37, 73};
    const std::size_t degree = dense.family->degree();
    if (degree >= 2 && degree < 2 + waring.size()) {
      offer("k^" + std::to_string(degree), waring[degree - 2]);
    }
    const Pile order = dense.family->smallest_from(2);
    if (degree == 2 && order >= 3) offer("(" + std::to_string(order) + "-2)*k*(k-1)/2+k", order);
  }
  return most;
}

/// The largest takes of the longest play allowed make the largest total. No other play has it, and
/// greedy makes that one too.
LastPile largest_total(const GameContext& context, Count moves, Meter& meter) {
  const Game& game = context.game;
  const std::size_t players = game.players();
  moves = std::min(moves, context.question.lengths.back().most);
  bool all_go_on = moves == max_u64;
  for (std::size_t player = 0; player < players; ++player) {
    const MoveSet& set = game.moves(player);
    all_go_on &= is_endless(set) || smallest_unlimited(set).has_value();
    // Play cannot get past a player who has nothing left.
    moves = std::min(
        moves, clamp_to_u64(Wide{largest_haul(set, max_u64, meter).moves} * players + player));
  }
  Count allowed = 0;
  for (const auto& [least, most] : context.question.lengths) {
    if (least <= moves) allowed = std::min(moves, most);
  }
  LastPile largest{0, all_go_on};
  const PerPlayer<Count> turns = share_turns(allowed, 0, players);
  for (std::size_t player = 0; player < players; ++player) {
    largest.pile += largest_haul(game.moves(player), turns[player], meter).total;
    largest.is_endless |= turns[player] > 0 && is_endless(game.moves(player));
  }
  return largest;
}

/// If the takes so far make every pile up to some total, a take of at most one more than that
/// carries the run on. A larger one cannot make the next pile, and nor can any after it.
std::optional<LastPile> last_before_a_gap(const GameContext& context, Pile enough, Meter& meter) {
  if (context.game.players() != 1 || !allows_any_play(context)) return std::nullopt;
  const MoveSet& set = context.game.moves(0);
  Wide total = 0;
  for (auto take = smallest_from(set, 1); take && *take <= total + 1 && total <= enough;) {
    const Span* const span = Terms::of(set).dense.empty() ? span_at(set, *take) : nullptr;
    const Pile high = span != nullptr ? std::min(span->high, Terms::max_take(set)) : *take;
    const SearchPart part{*take, high, 1, supply_of(set, *take), 0};
    if (part.supply == unlimited) return LastPile{0, true};
    total += std::min(part.most_total(part.stock()), Wide{max_u64} + 1);
    take = high == max_u64 ? std::nullopt : smallest_from(set, high + 1);
    meter.tick(30);
  }
  return LastPile{total};
}

}  // namespace stones::detail
