#include "bags/part_shelf.hpp"

#include <numeric>

#include "rules/common_divisor.hpp"

namespace stones::detail {

PartShelf::PartShelf(PartSet set, Question::Cost better, const BagTools& tools)
    : set_(std::move(set)), better_(better), tools_(tools) {
  const auto note = [](Endless& way, std::optional<Count> cost) {
    (cost > 0 ? way.at_a_cost : way.for_free) = true;
  };
  const PartTerms& terms = PartTerms::of(set_);
  for (const Part& row : terms.rows) {
    if (row.supply == unlimited)
      note(row.take > 0 ? rises_ : row.take < 0 ? falls_ : stays_, row.cost);
  }
  for (const PartTerms::Group& group : terms.groups) {
    Endless& way = group.is_negative ? falls_ : rises_;
    way.by_family |= is_endless(group.sizes);
    if (is_endless(group.sizes) || smallest_unlimited(group.sizes)) note(way, group.cost);
    if (group.zeros == unlimited) note(stays_, group.cost);
  }
}

void PartShelf::list_up_to(Signed limit, Count beyond, Meter& meter) {
  // A part is held here, and as an item for several weights and methods.
  constexpr std::uint64_t bytes_per_part = 1024;
  if (limit_ == boundless || (limit <= limit_ && beyond <= beyond_ && limit_ >= 0)) return;
  const PartTerms& terms = PartTerms::of(set_);
  const auto top = static_cast<Pile>(
      std::clamp<Signed>(limit <= limit_ ? limit_ : std::max(limit, 2 * limit_), 0, max_u64));
  built_.clear();
  parts_ =
      terms.list(top, std::max(beyond, beyond_), tools_.budget.limit() / bytes_per_part, meter);
  beyond_ = std::max(beyond, beyond_);
  const auto has_more = [&](const PartTerms::Group& group) {
    return !group.is_negative && group.sizes.largest_up_to(max_u64) > top;
  };
  limit_ = std::any_of(terms.groups.begin(), terms.groups.end(), has_more) ? top : boundless;
  std::stable_sort(parts_.begin(), parts_.end(), [&](const Part& a, const Part& b) {
    if (a.take != b.take) return a.take > b.take;
    return better_ == Question::Cost::least ? a.cost < b.cost : a.cost > b.cost;
  });
  negatives_ = items({1, 0});
  std::erase_if(negatives_, [](const Item& item) { return item.take >= 0; });
}

/// Unlimited takes of both signs make every multiple of their common divisor.
bool PartShelf::makes_every_total() const {
  Signed divisor = 0;
  bool rises = false;
  for (const Part& part : parts_) {
    if (part.supply != unlimited) continue;
    divisor = common_divisor(divisor, part.take);
    rises |= part.take > 0;
  }
  const auto& groups = PartTerms::of(set_).groups;
  return rises && falls_ &&
         std::all_of(groups.begin(), groups.end(), [&](const PartTerms::Group& group) {
           return group.is_negative || unit_with(0, group.sizes) % divisor == 0;
         });
}

std::vector<Item> PartShelf::items(Weights weights) const {
  std::vector<Item> items;
  items.reserve(parts_.size());
  for (const Part& part : parts_) {
    const Signed weight =
        bounded_product(part.cost.value_or(0), weights.per_cost) + weights.per_move;
    items.push_back({part.take, bounded(weight), part.supply});
  }
  return items;
}

Lightest& PartShelf::lightest(Weights weights, std::optional<Count> moves) {
  const std::tuple key{weights.per_cost, weights.per_move, moves.has_value()};
  auto built = built_.find(key);
  if (built != built_.end() && built->second.most_moves() < moves) {
    moves = std::max(*moves, clamp_to_u64(Wide{built->second.most_moves().value_or(0)} * 3 / 2));
    built_.erase(std::exchange(built, built_.end()));
  }
  if (built == built_.end()) built = built_.try_emplace(key, items(weights), moves, tools_).first;
  return built->second;
}

Signed PartShelf::largest() const {
  return parts_.empty() ? 1 : std::max({parts_.front().take, -parts_.back().take, Signed{1}});
}

Signed PartShelf::unit() const {
  const PartTerms& terms = PartTerms::of(set_);
  Pile divisor = 0;
  for (const Part& row : terms.rows) {
    divisor = std::gcd(divisor, static_cast<Pile>(size_of(row.take)));
  }
  for (const PartTerms::Group& group : terms.groups) divisor = unit_with(divisor, group.sizes);
  return std::max<Pile>(divisor, 1);
}

}  // namespace stones::detail
