#include "bags/bag_walk.hpp"

#include <cassert>
#include <numeric>

namespace stones::detail {
namespace {

/// What is left of the goal after the item is made so often, which its moves must allow.
Goal goal_after(Goal goal, const Item& item, Count times) {
  goal.low = goal.high = bounded(goal.low - bounded_product(item.take, times));
  goal.weight = bounded(goal.weight.value_or(0) - bounded_product(item.weight, times));
  if (size_of(goal.low) == boundless || size_of(*goal.weight) == boundless) reject_overflow();
  assert(!goal.moves || times <= *goal.moves);
  if (goal.moves) *goal.moves -= times;
  return goal;
}

/// Makes each item in turn as often as a lightest bag can. If it can be made n times it can be made
/// fewer, with the others left to the rest, so bisection finds n. An unlimited item stays among
/// the rest's: no lightest bag has room for one more, and what was built for it still serves.
std::optional<Uses> greatest_bag(Lightest& whole, Goal goal, Meter& meter) {
  if (!whole.find(goal, meter)) return std::nullopt;
  if (std::optional<Uses> uses = whole.greatest_at_hand(goal, meter)) return uses;
  const std::vector<Item>& items = whole.items();
  const bool are_heavy =
      std::all_of(items.begin(), items.end(), [](auto& item) { return item.weight > 0; });
  std::vector<Item> left = items;
  std::optional<Lightest> rest;
  bool is_whole = true;
  const auto make_rest = [&] {
    std::vector<Item> usable;
    std::copy_if(left.begin(), left.end(), std::back_inserter(usable),
                 [](auto& item) { return item.supply > 0; });
    meter.tick(10 * left.size());
    rest.emplace(std::move(usable), goal.moves, whole.tools());
  };
  Uses uses(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (goal.moves == 0 || (are_heavy && goal.weight == 0)) break;
    const Item& item = items[index];
    const bool is_free = item.supply == unlimited;
    if (is_free && !is_whole && !rest) make_rest();
    const auto can_make = [&](Count times) {
      if (!is_free) {
        left[index].supply = item.supply - times;
        make_rest();
      }
      return (rest ? *rest : whole).find(goal_after(goal, item, times), meter).has_value();
    };
    uses[index] =
        last_where_near(0, 0, std::min(item.supply, goal.moves.value_or(max_u64)), can_make);
    goal = goal_after(goal, item, uses[index]);
    if (is_free) continue;
    left[index].supply = 0;
    rest.reset();
    is_whole = false;
  }
  if (goal.low != 0) reject_overflow();  // An item was needed more than 2^64-1 times.
  return uses;
}

}  // namespace

void BagWalk::drop_useless() {
  const std::vector<Item>& items = lightest_.items();
  useful_.resize(items.size());
  std::iota(useful_.begin(), useful_.end(), 0);
  if (goal_.moves == 0 || std::any_of(items.begin(), items.end(),
                                      [](auto& item) { return item.supply != unlimited; })) {
    return;
  }
  std::erase_if(useful_, [&](std::size_t index) {
    return !lightest_.find(goal_after(goal_, items[index], 1), meter_);
  });
}

/// The next bag agrees with this one up to some item, and has fewer of that. The latest such item
/// gives the greatest.
bool BagWalk::next() {
  if (!uses_) return (uses_ = greatest_bag(lightest_, goal_, meter_)).has_value();
  if (useful_.empty()) drop_useless();
  const std::vector<Item>& items = lightest_.items();
  Uses& uses = *uses_;
  Goal rest{0, 0, false, goal_.moves ? std::optional<Count>(0) : std::nullopt, 0};
  for (std::size_t place = useful_.size(); place-- > 0;) {
    const std::size_t index = useful_[place];
    if (uses[index] == 0) continue;
    rest.low = rest.high += items[index].take * uses[index];
    *rest.weight += items[index].weight * uses[index];
    if (rest.moves) *rest.moves += uses[index];
    const std::size_t first = uses[index] == 1 ? place + 1 : place;
    std::vector<Item> later;
    for (std::size_t at = first; at < useful_.size(); ++at) later.push_back(items[useful_[at]]);
    if (first == place) later[0].supply = uses[index] - 1;
    meter_.tick(10 * later.size() + 50);
    Lightest lightest(std::move(later), rest.moves, lightest_.tools());
    const std::optional<Uses> found = greatest_bag(lightest, rest, meter_);
    if (!found) continue;
    uses[index] = 0;
    for (std::size_t at = first; at < useful_.size(); ++at) {
      uses[useful_[at]] = (*found)[at - first];
    }
    return true;
  }
  return false;
}

}  // namespace stones::detail
