#include "bags/lightest.hpp"

#include <array>
#include <cassert>

namespace stones::detail {
namespace {

Signed divide_down(Signed number, Signed divisor) {
  return divisor == 1 ? number : number / divisor - (number % divisor < 0 ? 1 : 0);
}

Count uses_of_zero(const Item& item) { return item.weight > 0 ? 0 : item.supply; }

}  // namespace

// NOLINTBEGIN(readability-redundant-declaration): only where the sources are compiled as one
using MakeBagMethod = std::unique_ptr<BagMethod>(const BagProblem&);
MakeBagMethod make_state_list, make_weight_table, make_carries, make_bag_halves, make_shifted_game,
    make_bag_program;
// NOLINTEND(readability-redundant-declaration)

std::span<const BagMethodEntry> all_bag_methods() {
  static constexpr std::array<BagMethodEntry, 6> list{{
      {"state list", make_state_list, false},
      {"weight table", make_weight_table, false},
      {"carries", make_carries, false},
      {"halves", make_bag_halves, false},
      {"shifted game", make_shifted_game, true},
      {"integer program", make_bag_program, true},
  }};
  return list;
}

Lightest::Lightest(std::vector<Item> items, std::optional<Count> most_moves, const BagTools& tools)
    : items_(std::move(items)), most_moves_(most_moves), tools_(tools) {
  assert(std::is_sorted(items_.begin(), items_.end(),
                        [](auto& a, auto& b) { return a.take > b.take; }));
  for (const Item& item : items_) unit_ = unit_ == 1 ? 1 : common_divisor(unit_, item.take);
  unit_ = std::max<Signed>(unit_, 1);
  divided_ = items_;
  for (Item& item : divided_) item.take = divide_down(item.take, unit_);
  // Unless the moves are counted, a take of 0 binds no other: a lightest bag has all of it or none.
  std::erase_if(divided_, [&](const Item& item) {
    if (item.take != 0 || most_moves_) return false;
    weight_of_zeros_ = bounded(weight_of_zeros_ + bounded_product(item.weight, uses_of_zero(item)));
    return true;
  });
  lowest_ = -capacity(divided_, -1);
  highest_ = capacity(divided_, 1);
}

Lightest::~Lightest() = default;

/// A number of moves needs no method of its own. Let the takes lie within d of each other, and lift
/// them so that the least is k*d + 1. Then the totals of j moves, for j up to k, lie below all
/// those of more moves, so a total tells its number of moves.
void Lightest::make_methods(Meter& meter) {
  meter.tick(200 + 20 * items_.size());
  bool can_lift = true;
  if (most_moves_) {
    const Signed spread = divided_.front().take - divided_.back().take;
    lift_ = bounded_product(spread, *most_moves_) + 1 - divided_.back().take;
    can_lift = bounded_product(size_of(lift_) + spread, Signed{*most_moves_} + 1) < boundless / 4;
    lifted_ = divided_;
    for (Item& item : lifted_) item.take += lift_;
  }
  std::vector<Method> made;
  for (const BagMethodEntry& entry : tools_.methods) {
    if (!can_lift && !entry.knows_moves) continue;
    if (auto state = make(entry)) made.push_back({&entry, std::move(state)});
  }
  for (Method& method : methods_.emplace(std::move(made))) {
    if (dynamic_cast<BagTable*>(method.state.get()) != nullptr) table_ = &method;
  }
}

std::unique_ptr<BagMethod> Lightest::make(const BagMethodEntry& entry) const {
  return entry.make(
      {most_moves_ && !entry.knows_moves ? lifted_ : divided_, tools_.limits, tools_.budget});
}

Goal Lightest::narrowed(Goal goal) const {
  goal.low = std::max(-divide_down(-goal.low, unit_), lowest_);
  goal.high = std::min(divide_down(goal.high, unit_), highest_);
  if (goal.weight) *goal.weight -= weight_of_zeros_;
  if (goal.moves && !divided_.empty()) {
    goal.low = std::max(goal.low, bounded_product(divided_.back().take, *goal.moves));
    goal.high = std::min(goal.high, bounded_product(divided_.front().take, *goal.moves));
  }
  return goal;
}

Goal Lightest::goal_for(const Method& method, Goal goal) const {
  if (!goal.moves || method.entry->knows_moves) return goal;
  goal.low += lift_ * *goal.moves;
  goal.high += lift_ * *goal.moves;
  goal.moves.reset();
  return goal;
}

std::optional<Best> Lightest::find(const Goal& wanted, Meter& meter) {
  meter.tick(10);
  assert(wanted.moves.has_value() == most_moves_.has_value() && wanted.moves <= most_moves_);
  const Goal goal = narrowed(wanted);
  winner_ = nullptr;
  if (goal.low > goal.high || (divided_.empty() && goal.moves > 0)) return std::nullopt;
  std::optional<Best> best = divided_.empty() || goal.moves == 0 ? Best{0, 0} : race(goal, meter);
  if (!best || (goal.weight && best->weight != *goal.weight)) return std::nullopt;
  return Best{best->total * unit_, bounded(best->weight + weight_of_zeros_)};
}

template <class Work>
Race::Result Lightest::play_turn(Method& method, Steps allowance, Meter& meter, const Work& work) {
  bool has_answered = false;
  if (fits_in_memory([&] { has_answered = meter.result_within(allowance, work) == true; })) {
    return has_answered ? Race::Result::answered : Race::Result::undecided;
  }
  method.state = make(*method.entry);  // The others may need the memory that it held.
  return Race::Result::lacks_memory;
}

std::optional<Best> Lightest::race(const Goal& goal, Meter& meter) {
  constexpr Steps first_bag_turn = 20'000;
  if (!methods_) make_methods(meter);
  Race race;
  for (std::size_t index = 0; index < methods_->size(); ++index) {
    Method& method = (*methods_)[index];
    const std::optional<Steps> price = method.state->price(goal_for(method, goal));
    if (!price) continue;
    if (*price == 0) race = {};  // It has the answer at hand.
    race.enter(index, method.entry->name, subtract_to_zero(*price, &method == table_ ? spent_ : 0),
               first_bag_turn + 2 * *price);
    if (*price == 0) break;
  }
  std::optional<Best> best;
  const auto solve = [&](std::size_t index, Steps allowance) {
    Method& method = (*methods_)[index];
    return play_turn(method, allowance, meter, [&] {
      const Goal own = goal_for(method, goal);
      const BagMethod::Verdict verdict = method.state->solve(own, meter);
      if (verdict.gives_up) return false;
      meter.count_piles(1);
      winner_ = &method;
      best = verdict.best;
      assert(!best || !goal.weight || best->weight >= *goal.weight);
      if (best) best->total -= own.low - goal.low;
      return true;
    });
  };
  for (const Steps start = meter.steps(); !race.empty();) {
    if (!race.run_turn(meter, solve)) continue;
    spent_ += meter.steps() - start;
    return best;
  }
  throw LimitError(LimitError::Cause::memory,
                   "out of reach: the takes are too many to search, and too large for a table");
}

bool Lightest::fill_table(Signed first, Signed last, Steps allowance, Meter& meter) {
  if (!methods_ && !divided_.empty()) make_methods(meter);
  if (table_ == nullptr) return false;
  const Goal goal = narrowed({first, last});
  if (goal.low > goal.high) return true;
  if (table().price(goal).value_or(max_u64) > allowance) return false;
  const Meter::Booking booking(meter, table_->entry->name);
  return Race::Result::answered == play_turn(*table_, allowance, meter, [&] {
           table().prepare(goal, meter);
           meter.count_piles(static_cast<Count>(last - first + 1));
           return true;
         });
}

void Lightest::find_each(Signed first, Signed last, Meter& meter, const VisitWeights& visit) {
  constexpr Signed most_at_once = 1 << 12;
  const auto shortest_stretch =
      static_cast<Signed>(std::min<Pile>(1 << 22, tools_.budget.limit() / 64));
  std::vector<Signed> weights;
  Signed tabled_up_to = first - 1;
  Steps next_try = 0;  // The table is tried again whenever the work without it has doubled.
  for (const Steps start = spent_; first <= last; first += std::ssize(weights)) {
    if (first > tabled_up_to && spent_ - start >= next_try) {
      const Signed end =
          std::min(last, first + std::clamp(first, shortest_stretch, 4 * shortest_stretch));
      const Steps worth = steps_per_search * static_cast<Steps>(end - first + 1) + spent_ - start;
      if (fill_table(first, end, worth, meter)) tabled_up_to = end;
      if (tabled_up_to != end) next_try = spent_ - start + worth;
    }
    if (first > tabled_up_to) {
      const std::optional<Best> best = find(Goal::exactly(first), meter);
      weights.assign(1, best ? best->weight : no_bag);
    } else {
      weights.resize(static_cast<std::size_t>(std::min(most_at_once, tabled_up_to - first + 1)));
      recall(first, weights);
      meter.check_limits();
    }
    if (!visit(first, weights)) return;
  }
}

void Lightest::recall(Signed first, std::span<Signed> weights) const {
  const Goal goal = narrowed({first, first + std::ssize(weights) - 1});
  const auto multiples = static_cast<std::size_t>(std::max<Signed>(goal.high - goal.low + 1, 0));
  if (multiples > 0) table().recall(goal.low, weights.first(multiples));
  for (Signed& weight : weights.first(weight_of_zeros_ == 0 ? 0 : multiples)) {
    if (weight != no_bag) weight = bounded(weight + weight_of_zeros_);
  }
  if (multiples == weights.size()) return;
  const std::vector<Signed> found(weights.begin(),
                                  weights.begin() + static_cast<std::ptrdiff_t>(multiples));
  std::fill(weights.begin(), weights.end(), no_bag);
  for (std::size_t at = 0; at < multiples; ++at) {
    weights[static_cast<std::size_t>((goal.low + at) * unit_ - first)] = found[at];
  }
}

std::optional<Uses> Lightest::greatest_at_hand(const Goal& goal, Meter& meter) {
  if (winner_ == nullptr) return std::nullopt;
  const Meter::Booking booking(meter, winner_->entry->name);
  std::optional<Uses> uses;
  fits_in_memory([&] {
    if (auto found = goal.is_open
                         ? winner_->state->shortest(meter)
                         : winner_->state->greatest(goal_for(*winner_, narrowed(goal)), meter)) {
      uses.emplace(std::move(*found));
    }
  });
  for (std::size_t index = 0; uses && uses->size() < items_.size(); ++index) {
    if (items_[index].take != 0) continue;
    const Count zeros = goal.is_open && items_[index].weight == 0 ? 0 : uses_of_zero(items_[index]);
    uses->insert(uses->begin() + static_cast<std::ptrdiff_t>(index), zeros);
  }
  return uses;
}

}  // namespace stones::detail
