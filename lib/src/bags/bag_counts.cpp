// BagQuestions: the number of a pile's plays.
#include "bags/bag_questions.hpp"
#include "bags/raised_game.hpp"
#include "choice/pile_answer.hpp"
#include "counts/counter.hpp"
#include "counts/play_count.hpp"

namespace stones::detail {

bool BagQuestions::counts_all() const {
  return has_costs_ ? question_.counts_every_cost : question_.plays == Question::Plays::of_lengths;
}

bool BagQuestions::counts_lightest() const {
  return !counts_all() && !has_lengths_ && (shelf_.negatives().empty() || !question_.ordered);
}

std::vector<Selection::Range> BagQuestions::rows_to_count(Reached pile) const {
  if (!counts_all()) {
    if (has_lengths_) return {};
    return {{pile.answer, pile.answer}};
  }
  if (!has_lengths_) return {{0, 0}};
  const std::vector<Item> items = shelf_.items({0, 0});
  const Count longest =
      clamp_to_u64(static_cast<Wide>(UseBounds(items, Goal::exactly(pile.total)).moves()));
  std::vector<Selection::Range> rows;
  for (const auto [least, most] : question_.lengths) {
    if (least <= longest) rows.push_back({least, std::min(most, longest)});
  }
  return rows;
}

void BagQuestions::lay_out_ways(Signed total, Count last_row, Signed last) {
  // A table that more piles will follow is made for some of those too.
  const Signed spare = last > total || has_counted_ ? 2 : 1;
  ways_listed_up_to_ = shelf_.listed_up_to();
  if (counts_lightest()) {
    for (const Signed times : {last > total ? Signed{64} : spare, Signed{1}}) {
      const auto [low, high] =
          std::minmax({last > total ? std::min(last, times * total) : times * total, Signed{0}});
      // A weight bounds only what negative takes give back, and it grows about as the total does.
      const Signed growth = spare * (high / std::max<Signed>(total, 1) + 1);
      const Signed heaviest =
          shelf_.negatives().empty() ? boundless : bounded_product(growth, last_row);
      const WaysTable::Shape shape{low, high, heaviest, question_.ordered, true};
      if (ways_.emplace(shelf_.items(weights_), shape).price(tools_.budget)) break;
    }
    return;
  }
  const Weights row_of = counts_all() ? Weights{0, has_lengths_ ? 1 : 0}
                         : has_costs_ ? Weights{1, 0}
                                      : Weights{0, 1};
  const Signed heaviest =
      std::min<Signed>(spare * last_row, has_lengths_ ? longest_length() : boundless);
  const auto [low, high] = std::minmax({spare * total, Signed{0}});
  ways_.emplace(shelf_.items(row_of), WaysTable::Shape{low, high, heaviest, question_.ordered});
}

/// Plays are listed until that has cost a share of the table's price, or all piles' the whole of
/// it. The one row of the lightest plays is built at once if more piles follow.
std::optional<CountCells> BagQuestions::list_or_build_ways(Reached pile, Signed last,
                                                           const Arithmetic& arithmetic) {
  Meter& meter = arithmetic.meter;
  const std::optional<Steps> price = ways_ ? ways_->price(tools_.budget) : std::nullopt;
  if (!price) return std::nullopt;
  std::optional<CountCells> listed;
  const Steps start = meter.steps();
  const Steps allowance = std::min(*price / 16, subtract_to_zero(*price, spent_on_listing_));
  if (allowance > first_turn / 16 && !(counts_lightest() && last > pile.total)) {
    fits_in_memory([&] {
      meter.within(allowance, [&] { listed.emplace(count_by_listing(pile, arithmetic)); });
    });
  }
  spent_on_listing_ += meter.steps() - start;
  if (!listed) fits_in_memory([&] { ways_->build(arithmetic); });
  return listed;
}

std::optional<std::string> BagQuestions::count_as_game(Reached pile, Meter& meter) {
  const std::vector<Item> items = shelf_.items({1, 0});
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
  Question question{Question::Plays::of_lengths, question_.lengths, question_.ordered,
                    question_.modulus};
  if (!counts_all() && !(has_costs_ && is_positive && has_one_rate)) {
    // The best plays are those of one length, if all moves cost the same.
    if (has_costs_ && (first.weight == 0 ||
                       !every([&](const Item& item) { return item.weight == first.weight; }))) {
      return std::nullopt;
    }
    const Count moves = has_costs_ ? pile.answer / static_cast<Count>(first.weight) : pile.answer;
    question.lengths = {{moves, moves}};
  }
  const auto [least, most] = question.lengths[0];
  const bool has_one_length = least == most && question.lengths.size() == 1;
  if (!is_positive && !has_one_length) return std::nullopt;
  const RaisedGame raised(items);
  const Signed units = raised.pile_for(pile.total, least).value_or(boundless);
  if (units > max_u64) return std::nullopt;
  Chooser chooser(raised.game(), question, tools_.limits, tools_.budget);
  std::string plays;
  try {
    const auto own = static_cast<Pile>(units);
    const Match match{own, has_one_length ? least : answer_pile(chooser, {own, 0}, meter)};
    KeptCounts unkept;
    Counter(chooser, unkept, meter).count(CountedPiles(match), [&](const Counts& counts) {
      counts.for_each([&](const Match&, std::string_view count) { plays = count; });
    });
  } catch (const OutOfReach& error) {  // Its piles are not the caller's.
    throw LimitError(error.cause(),
                     "out of reach: the plays are too many to list, and no table fits the limits");
  }
  return plays;
}

std::string_view BagQuestions::count(Reached pile, Signed last, Meter& meter) {
  if (counts_all()) list_for_all_plays(pile.total, meter);
  const Arithmetic arithmetic{question_.modulus, tools_.budget, meter};
  const auto has_row = [&](Count row) {
    return ways_ && ways_listed_up_to_ == shelf_.listed_up_to() && ways_->has(pile.total, row);
  };
  const auto read_only_row = [&]() -> std::optional<std::string_view> {
    if (has_lengths_ || !(counts_all() || counts_lightest()) ||
        !has_row(counts_all() ? 0 : pile.answer)) {
      return std::nullopt;
    }
    meter.count_piles(1);
    return ways_->spell(pile.total, arithmetic, digits_);
  };
  if (const auto plays = read_only_row()) return *plays;
  const std::vector<Selection::Range> rows = rows_to_count(pile);
  const auto has_rows = [&] { return !rows.empty() && has_row(rows.back().most); };
  std::optional<CountCells> sum;
  if (!has_rows()) {
    ways_.reset();
    if (!rows.empty()) lay_out_ways(pile.total, rows.back().most, last);
    has_counted_ = true;
    // A game's counts reach further, but here only a table serves the next piles too.
    const Steps most_for_a_table = last > pile.total ? max_u64 - 1 : 100 * first_turn;
    if ((ways_ ? ways_->price(tools_.budget) : std::nullopt).value_or(max_u64) > most_for_a_table) {
      if (std::optional<std::string> plays = count_as_game(pile, meter)) return digits_ = *plays;
    }
    sum = list_or_build_ways(pile, last, arithmetic);
  }
  if (const auto plays = read_only_row()) return *plays;
  if (has_rows()) {
    meter.count_piles(1);
    sum.emplace(arithmetic, 1);
    for (const auto [least, most] : rows) {
      for (Count row = least; row <= most; ++row) ways_->add_to(*sum, pile.total, row);
    }
  }
  if (!sum) sum.emplace(count_by_listing(pile, arithmetic));
  return sum->spell(0, digits_);
}

CountCells BagQuestions::count_by_listing(Reached pile, const Arithmetic& arithmetic) {
  CountCells sum(arithmetic, 1);
  const auto add = [&](const Uses& uses) {
    CountCells orders = CountCells::of(arithmetic, 1);
    Count earlier = 0;
    for (const Count times : uses) mix_in(orders, earlier, question_.ordered ? times : 0);
    sum.add(0, orders, 0, 1);
    sum.make_room();
    return true;
  };
  const Weights weights = counts_all() ? Weights{0, 0} : weights_;
  Goal goal = Goal::exactly(pile.total);
  goal.weight = (weights.per_cost + weights.per_move) * pile.answer;
  if (!has_lengths_) {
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
