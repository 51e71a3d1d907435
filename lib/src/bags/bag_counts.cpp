// BagAnswerer: the number of a pile's plays.
#include "bags/bag_answerer.hpp"
#include "bags/raised_game.hpp"
#include "counts/halves_count.hpp"
#include "counts/play_count.hpp"
#include "games/game_answerer.hpp"

namespace stones::detail {

bool BagAnswerer::counts_all() const {
  return has_costs_ ? question.counts == Question::Counts::all
                    : question.plays == Question::Plays::of_lengths;
}

std::optional<WaysTable> BagAnswerer::ways_table_for(CountedPiles piles, Meter& meter) {
  const Signed last = piles.total(piles.size() - 1);
  const auto [low, high] = std::minmax({last, Signed{0}});
  const Count heaviest = piles.answer_bounds().second;
  const bool has_lengths = lengths_bind(std::min(piles.total(0), last), last);
  if (counts_all()) {
    list_for_all_plays(last, meter);
    std::vector<Item> items = listed_.items({0, has_lengths ? 1 : 0});
    const Signed longest =
        std::min<Signed>(UseBounds(items, {low, high}).moves(), longest_length());
    return WaysTable(std::move(items), {low, high, has_lengths ? longest : 0, question.ordered});
  }
  if (has_lengths) return std::nullopt;
  if (listed_.negatives().empty() || !question.ordered) {
    // A weight bounds only what negative takes give back.
    const Signed bound = listed_.negatives().empty() ? boundless : heaviest;
    return WaysTable(listed_.items(weights_), {low, high, bound, question.ordered, true});
  }
  return WaysTable(listed_.items(has_costs_ ? Weights{1, 0} : Weights{0, 1}),
                   {low, high, heaviest, true});
}

std::vector<CountOffer> BagAnswerer::count_offers(CountedPiles piles,
                                                  const Arithmetic& arithmetic) {
  const std::optional<WaysTable> table = ways_table_for(piles, arithmetic.meter);
  arithmetic.meter.tick(10 * listed_.parts().size());
  std::vector<CountOffer> offers;
  if (const auto price = table ? table->price() : std::nullopt) {
    offers.push_back({"count by weights", *price});
  }
  if (counts_all() && !has_lengths_ && !question.ordered) {
    if (const auto price = price_by_halves(listed_.items({0, 0}), piles.size())) {
      offers.push_back({by_halves.name, *price});
    }
  }
  return offers;
}

CountCells BagAnswerer::count_by(std::string_view method, CountedPiles piles,
                                 const Arithmetic& arithmetic) {
  if (method == by_halves.name) return count_by_halves(listed_.items({0, 0}), piles, arithmetic);
  return ways_table_for(piles, arithmetic.meter)
      .value()
      .count(piles, counts_all() ? &question.lengths : nullptr, arithmetic);
}

std::optional<CountCells> BagAnswerer::count_as_game(Reached pile, const Arithmetic& arithmetic) {
  Meter& meter = arithmetic.meter;
  const std::vector<Item> items = listed_.items({1, 0});
  meter.tick(10 * items.size());
  const auto every = [&](const auto& holds) {
    return std::all_of(items.begin(), items.end(), holds);
  };
  const auto are_equal = [](const Item& one, const Item& next) { return one.take == next.take; };
  if (items.empty() || std::adjacent_find(items.begin(), items.end(), are_equal) != items.end()) {
    return std::nullopt;
  }
  const Item& first = items[0];
  const bool has_one_rate = every([&](const Item& item) {
    return static_cast<Wide>(item.weight) * static_cast<Wide>(first.take) ==
           static_cast<Wide>(first.weight) * static_cast<Wide>(item.take);
  });
  const bool is_positive = items.back().take > 0;
  Question of_game{Question::Plays::of_lengths, question.lengths, question.ordered,
                   question.modulus};
  if (!counts_all() && !(has_costs_ && is_positive && has_one_rate)) {
    // The best plays are those of one length, if all moves cost the same.
    if (has_costs_ && (first.weight == 0 ||
                       !every([&](const Item& item) { return item.weight == first.weight; }))) {
      return std::nullopt;
    }
    const Count moves = has_costs_ ? pile.answer / static_cast<Count>(first.weight) : pile.answer;
    of_game.lengths = {{moves, moves}};
  }
  const auto [least, most] = of_game.lengths[0];
  const bool has_one_length = least == most && of_game.lengths.size() == 1;
  if (!is_positive && !has_one_length) return std::nullopt;
  const RaisedGame raised(items);
  const Signed units = raised.pile_for(pile.total, least).value_or(boundless);
  if (units > max_u64) return std::nullopt;
  GameAnswerer game(raised.game(), of_game, limits, budget);
  try {
    const Count moves = has_one_length ? least : game.answer(units, Side::exactly, meter).value();
    CountCells count = Counter(game, meter).count_one({units, moves});
    count.move_to(arithmetic);
    return count;
  } catch (const OutOfReach& error) {  // Its piles are not the caller's.
    throw LimitError(error.cause(),
                     "out of reach: the plays are too many to list, and no table fits the limits");
  }
}

CountCells BagAnswerer::count_by_listing(CountedPiles one, const Arithmetic& arithmetic) {
  const Reached pile{one.total(0), one[0].moves.value_or(0)};
  if (std::optional<CountCells> count = count_as_game(pile, arithmetic)) return std::move(*count);
  CountCells sum(arithmetic, 1);
  const auto add = [&](const Uses& uses) {
    CountCells orders = CountCells::of(arithmetic, 1);
    Count earlier = 0;
    for (const Count times : uses) mix_in(orders, earlier, question.ordered ? times : 0);
    sum.add(0, orders, 0, 1);
    sum.make_room();
    return true;
  };
  const Weights weights = counts_all() ? Weights{0, 0} : weights_;
  Goal goal = Goal::exactly(pile.total);
  goal.weight = (weights.per_cost + weights.per_move) * pile.answer;
  if (!lengths_bind(pile.total, pile.total)) {
    walk(weights, goal, arithmetic.meter, add);
    return sum;
  }
  for_each_length(Goal::exactly(pile.total), arithmetic.meter, [&](Count moves) {
    goal.moves = moves;
    return walk(weights, goal, arithmetic.meter, add);
  });
  return sum;
}

}  // namespace stones::detail
