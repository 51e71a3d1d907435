// BagQuestions: a pile's plays, and their number.
#include "bags/bag_questions.hpp"
#include "bags/bag_walk.hpp"
#include "counts/play_count.hpp"

namespace stones::detail {

Bag BagQuestions::bag_of(Signed total, const Uses& uses) const {
  Bag bag{total};
  Signed moves = 0;
  Signed cost = 0;
  for (std::size_t index = 0; index < uses.size(); ++index) {
    if (uses[index] == 0) continue;
    const Part& part = shelf_.parts()[index];
    bag.runs.push_back({part, uses[index]});
    moves += uses[index];
    cost = bounded(cost + bounded_product(part.cost.value_or(0), uses[index]));
  }
  if (std::max(moves, cost) > max_u64) reject_huge_bag();
  bag.moves = static_cast<Count>(moves);
  if (has_costs_) bag.cost = static_cast<Count>(cost);
  return bag;
}

std::optional<Bag> BagQuestions::best_bag(Signed total, Meter& meter) {
  std::optional<Bag> bag;
  if (const std::optional<Found> found = find(total, Side::exactly, meter)) {
    walk_in_order(total, *found, meter,
                  [&](const Uses& uses) { return !(bag = bag_of(total, uses)); });
  }
  return bag;
}

void BagQuestions::for_each_best_bag(Signed total, Meter& meter,
                                     const std::function<void(const Bag&)>& visit) {
  const bool wants_all = !has_costs_ && question_.plays == Question::Plays::of_lengths;
  require_end_of_plays(wants_all);
  const std::optional<Found> found = find(total, Side::exactly, meter);
  if (!found) return;
  if (wants_all) list_for_all_plays(total, meter);
  walk_in_order(total, *found, meter, [&](const Uses& uses) {
    visit(bag_of(total, uses));
    return true;
  });
}

void BagQuestions::require_end_of_plays(bool of_every_cost) const {
  if (can_circle() &&
      (of_every_cost || (has_costs_ && shelf_.rises().for_free && shelf_.falls().for_free))) {
    throw InputError(
        "there is no end of such plays, since takes of both signs have no limit; give a supply, or "
        "a length with an end");
  }
  if (of_every_cost && shelf_.rises().by_family && shelf_.falls().by_family) {
    throw InputError(
        "there is no end of such plays, since ever larger takes can be given back; give a largest "
        "take");
  }
}

void BagQuestions::list_for_all_plays(Signed total, Meter& meter) {
  shelf_.list_up_to(total + given_back(), 0, meter);
}

bool BagQuestions::walk(Weights weights, const Goal& goal, Meter& meter, const VisitUses& visit) {
  const Meter::Booking booking(meter, "play walk");
  for (BagWalk bags(shelf_.lightest(weights, goal.moves), goal, meter); bags.next();
       meter.check()) {
    if (!visit(bags.uses())) return false;
  }
  return true;
}

void BagQuestions::walk_in_order(Signed total, const Found& found, Meter& meter,
                                 const VisitUses& visit) {
  const Goal exact = Goal::exactly(total);
  const auto walk_length = [&](Count moves) {
    return walk({weights_.per_cost, 0},
                {total, total, false, moves, has_costs_ ? found.best.weight : 0}, meter, visit);
  };
  if (has_lengths_ || (!has_costs_ && question_.plays == Question::Plays::of_lengths)) {
    return for_each_length(exact, meter, walk_length);
  }
  if (!has_costs_) {
    walk(weights_, {total, total, false, {}, found.best.weight}, meter, visit);
    return;
  }
  // The cost outranks the length if each unit of it weighs more than so many moves. For a bag that
  // is not the cheapest becomes cheaper by some exchange that leaves its total alone, and one of
  // those moves at most twice as many takes as the largest has units (Lambert 1987).
  std::vector<Item> items = shelf_.items({0, 0});
  const Signed scale = 1 + std::min(2 * shelf_.largest() / shelf_.unit(),
                                    UseBounds(items, {-Signed{max_u64}, max_u64}).moves());
  const Signed base = bounded_product(found.best.weight, scale);
  const Weights fewest_first{weights_.per_cost * scale, 1};
  if (answer_of(found) >= boundless / 4 / scale) reject_huge_bag();
  const Signed fewest = shelf_.lightest(fewest_first).find(exact, meter).value().weight - base;
  if (!walk(fewest_first, {total, total, false, {}, base + fewest}, meter, visit)) return;

  items = shelf_.items({fewest_first.per_cost, -1});
  for (Item& item : items) {
    // The takes of one sign all have a cost, so this leaves no circle whose weight might fall.
    if (can_circle() && item.weight > 0)
      item.supply =
          std::min(item.supply, clamp_to_u64(static_cast<Wide>(base / (item.weight + 1))));
  }
  std::erase_if(items, [](const Item& item) { return item.supply == 0; });
  const Signed most =
      base - Lightest(std::move(items), {}, tools_).find(exact, meter).value().weight;
  for (Signed moves = fewest + 1; moves <= most && walk_length(static_cast<Count>(moves));) ++moves;
}

bool BagQuestions::counts_all() const {
  return has_costs_ ? question_.counts_every_cost : question_.plays == Question::Plays::of_lengths;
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

/// Plays are listed until that has cost a share of a table's price.
std::string BagQuestions::count(Reached pile, bool has_more, Meter& meter) {
  const Signed total = pile.total;
  if (counts_all()) list_for_all_plays(total, meter);
  const Arithmetic arithmetic{question_.modulus, tools_.budget, meter};
  const std::vector<Selection::Range> rows = rows_to_count(pile);
  const auto has_rows = [&] {
    return !rows.empty() && ways_ && ways_listed_up_to_ == shelf_.listed_up_to() &&
           ways_->has(total, rows.back().most);
  };
  std::optional<CountCells> sum;
  if (!rows.empty() && !has_rows()) {
    // A table that more piles will follow is made for some of those too.
    const Signed spare = ways_ || has_more ? 2 : 1;
    const Weights row_of = counts_all() ? Weights{0, has_lengths_ ? 1 : 0}
                                        : Weights{has_costs_ ? 1 : 0, has_costs_ ? 0 : 1};
    const Signed heaviest =
        std::min<Signed>(spare * rows.back().most, has_lengths_ ? longest_length() : boundless);
    ways_.emplace(shelf_.items(row_of), WaysTable::Shape{std::min<Signed>(spare * total, 0),
                                                         std::max<Signed>(spare * total, 0),
                                                         heaviest, question_.ordered});
    ways_listed_up_to_ = shelf_.listed_up_to();
    if (const std::optional<Steps> price = ways_->price(tools_.budget)) {
      const Steps start = meter.steps();
      const Steps allowance = std::min(*price / 16, subtract_to_zero(*price, spent_on_listing_));
      if (allowance > first_turn / 16) {
        fits_in_memory([&] {
          meter.within(allowance, [&] { sum.emplace(count_by_listing(pile, arithmetic)); });
        });
      }
      spent_on_listing_ += meter.steps() - start;
      const Meter::Booking booking(meter, "count by weights");
      if (!sum) fits_in_memory([&] { ways_->build(arithmetic); });
    }
  }
  if (!sum && has_rows()) {
    const Meter::Booking booking(meter, "count by weights");
    meter.count_piles(1);
    sum.emplace(arithmetic, 1);
    for (const auto [least, most] : rows) {
      for (Count row = least; row <= most; ++row) ways_->add_to(*sum, total, row);
    }
  }
  if (!sum) sum.emplace(count_by_listing(pile, arithmetic));
  std::string text;
  return std::string(sum->spell(0, text));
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
