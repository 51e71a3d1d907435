#include "hunts/theorems.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "engines/menu.hpp"

namespace stones::detail {
namespace {

std::optional<Pile> smallest_unlimited(const MoveSet& set) {
  std::optional<Pile> smallest;
  const auto offer = [&](Pile take, Count supply) {
    if (supply == unlimited && take <= Terms::max_take(set)) {
      smallest = std::min(smallest.value_or(take), take);
    }
  };
  for (const Span& span : Terms::of(set).spans) offer(span.low, span.supply);
  for (const auto& [family, supply] : Terms::of(set).tails) offer(family->smallest_from(1), supply);
  return smallest;
}

struct Haul {
  Wide total = 0;
  Count moves = 0;
};

/// A player's largest `moves` takes, or as many as they have. It stops counting past 2^64.
Haul largest_haul(const MoveSet& set, Count moves, Meter& meter) {
  Haul haul;
  for (auto take = set.largest_up_to(max_u64); take && haul.moves < moves;) {
    const Pile low = Terms::of(set).tails.empty() ? span_at(set, *take)->low : *take;
    const Part part{low, *take, 1, supply_of(set, *take), 0};
    const Count made =
        std::min(moves - haul.moves, clamp_to_u64((Wide{*take - low} + 1) * part.supply));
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

bool has_ones(const Game& game) { return smallest_round(game) == game.players(); }

/// Waring's problem (Lagrange, Wieferich and Kempner, Balasubramanian, Deshouillers and Dress,
/// Chen, Pillai), and Cauchy's theorem that m polygonal numbers of order m always do.
Count most_moves_needed(const Workshop& shop) {
  const MoveSet& set = shop.game.moves(0);
  if (!shop.is_one_set() || shop.supplies.may_bind(max_u64) || Terms::max_take(set) != max_u64) {
    return max_u64;
  }
  if (const Span* const all = span_at(set, 1); all != nullptr && all->high == max_u64) return 1;
  Count most = max_u64;
  for (const SuppliedFamily& tail : Terms::of(set).tails) {
    const auto offer = [&](const std::string& formula, Count moves) {
      if (polynomial_family(parse_formula(formula, true), "")->key() == tail.family->key()) {
        most = std::min(most, moves);
      }
    };
    constexpr std::array<Count, 5> waring{4, 9, 19, 37, 73};
    const std::size_t degree = tail.family->degree();
    if (degree >= 2 && degree < 2 + waring.size()) {
      offer("k^" + std::to_string(degree), waring[degree - 2]);
    }
    const Pile order = tail.family->smallest_from(2);
    if (degree == 2 && order >= 3) offer("(" + std::to_string(order) + "-2)*k*(k-1)/2+k", order);
  }
  return most;
}

Horizon largest_total(const Game& game, Count moves, Meter& meter) {
  const std::size_t players = game.players();
  bool all_go_on = moves == max_u64;
  for (std::size_t player = 0; player < players; ++player) {
    const MoveSet& set = game.moves(player);
    all_go_on &= is_endless(set) || smallest_unlimited(set).has_value();
    // Play cannot get past a player who has nothing left.
    moves = std::min(
        moves, clamp_to_u64(Wide{largest_haul(set, max_u64, meter).moves} * players + player));
  }
  Horizon horizon{0, all_go_on};
  const PerPlayer<Count> turns = share_turns(moves, 0, players);
  for (std::size_t player = 0; player < players; ++player) {
    horizon.pile += largest_haul(game.moves(player), turns[player], meter).total;
    horizon.is_endless |= turns[player] > 0 && is_endless(game.moves(player));
  }
  return horizon;
}

}  // namespace stones::detail
