// GameAnswerer: the ways to count.
#include <array>

#include "counts/play_count.hpp"
#include "counts/plays_estimate.hpp"
#include "counts/sparse_recurrence.hpp"
#include "games/game_answerer.hpp"

namespace stones::detail {

std::span<const CountMethod* const> all_count_methods() {
  static constexpr std::array methods{&by_knapsack, &by_ordered_table, &by_lengths_table,
                                      &by_boxes,    &by_series,        &by_series_of_lengths,
                                      &by_fraction, &by_halving,       &by_chain,
                                      &by_gaps,     &by_pairs,         &by_difference,
                                      &by_halves};
  return methods;
}

std::vector<CountOffer> GameAnswerer::count_offers(CountedPiles piles,
                                                   const Arithmetic& arithmetic) {
  const CountTask task(context_, arithmetic, piles);
  std::vector<CountOffer> offers;
  for (const CountMethod* const method : all_count_methods()) {
    if (const auto price = method->price(task)) offers.push_back({method->name, *price});
  }
  return offers;
}

CountCells GameAnswerer::count_by(std::string_view method, CountedPiles piles,
                                  const Arithmetic& arithmetic) {
  const auto is_named = [&](const CountMethod* one) { return one->name == method; };
  const std::span methods = all_count_methods();
  return (*std::find_if(methods.begin(), methods.end(), is_named))
      ->count({context_, arithmetic, piles});
}

CountCells GameAnswerer::count_by_listing(CountedPiles pile, const Arithmetic& arithmetic) {
  return detail::count_by_listing(chooser, pile[0], question.ordered, arithmetic);
}

double GameAnswerer::bits_of_count(const Match& pile) const {
  return estimate_plays(context_, pile, question.ordered).bits;
}

double GameAnswerer::bits_to_list(const Match& pile) const {
  // Up to this length, the count by states may finish what no listing could.
  constexpr Count longest_count_by_states = 1 << 12;
  // A listing visits each play once, however many orders it has.
  const PlaysEstimate plays = estimate_plays(context_, pile, false);
  const Game& game = context_.game;
  const bool has_few_takes =
      count_takes(game, pile.pile) <= static_cast<double>(most_counted_takes * game.players());
  return !question.ordered && plays.moves <= longest_count_by_states && has_few_takes ? 0
                                                                                      : plays.bits;
}

}  // namespace stones::detail
