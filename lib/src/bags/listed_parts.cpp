#include "bags/listed_parts.hpp"

#include "rules/common_divisor.hpp"

namespace stones::detail {

ListedParts::ListedParts(const PartTerms& terms, Question::Cost better, const BagTools& tools)
    : terms_(terms), better_(better), tools_(tools) {
  const auto note_unlimited = [&](Signed take, std::optional<Count> cost) {
    Endless& way = take > 0 ? rises_ : take < 0 ? falls_ : stays_;
    (cost > 0 ? way.at_a_cost : way.for_free) = true;
    if (take > 0 && take <= max_u64 && (least_unlimited_ == 0 || take < least_unlimited_)) {
      least_unlimited_ = static_cast<Pile>(take);
    }
  };
  for (const Part& row : terms.rows) {
    if (row.supply == unlimited) note_unlimited(row.take, row.cost);
  }
  for (const PartTerms::Group& group : terms.groups) {
    const int sign = group.is_negative ? -1 : 1;
    if (const auto size = smallest_unlimited(group.sizes)) {
      note_unlimited(sign * Signed{*size}, group.cost);
    }
    if (group.zeros == unlimited) note_unlimited(0, group.cost);
    if (!is_endless(group.sizes)) continue;
    note_unlimited(sign * boundless, group.cost);
    (group.is_negative ? falls_ : rises_).by_family = true;
  }
}

void ListedParts::list_up_to(Signed limit, Count beyond, Meter& meter) {
  // A part is held here, and as an item for several weights and methods.
  constexpr std::uint64_t bytes_per_part = 1024;
  if (limit_ == boundless || (limit <= limit_ && beyond <= beyond_ && limit_ >= 0)) return;
  const auto top = static_cast<Pile>(
      std::clamp<Signed>(limit <= limit_ ? limit_ : std::max(limit, 2 * limit_), 0, max_u64));
  built_.clear();
  parts_ =
      terms_.list(top, std::max(beyond, beyond_), tools_.budget.limit() / bytes_per_part, meter);
  beyond_ = std::max(beyond, beyond_);
  const auto has_more = [&](const PartTerms::Group& group) {
    return !group.is_negative && group.sizes.largest_up_to(max_u64) > top;
  };
  limit_ = std::any_of(terms_.groups.begin(), terms_.groups.end(), has_more) ? top : boundless;
  std::stable_sort(parts_.begin(), parts_.end(), [&](const Part& a, const Part& b) {
    if (a.take != b.take) return a.take > b.take;
    return better_ == Question::Cost::most ? a.cost > b.cost : a.cost < b.cost;
  });
  negatives_ = items({1, 0});
  std::erase_if(negatives_, [](const Item& item) { return item.take >= 0; });
}

/// Unlimited takes of both signs make every multiple of their common divisor.
bool ListedParts::makes_every_total() const {
  Signed divisor = 0;
  bool rises = false;
  for (const Part& part : parts_) {
    if (part.supply != unlimited) continue;
    divisor = common_divisor(divisor, part.take);
    rises |= part.take > 0;
  }
  const auto& groups = terms_.groups;
  return rises && falls_ &&
         std::all_of(groups.begin(), groups.end(), [&](const PartTerms::Group& group) {
           return group.is_negative || unit_with(0, group.sizes) % divisor == 0;
         });
}

std::vector<Item> ListedParts::items(Weights weights) const {
  std::vector<Item> items;
  items.reserve(parts_.size());
  for (const Part& part : parts_) {
    const Signed weight =
        bounded_product(part.cost.value_or(0), weights.per_cost) + weights.per_move;
    items.push_back({part.take, bounded(weight), part.supply});
  }
  return items;
}

Lightest& ListedParts::lightest(Weights weights, std::optional<Count> moves) {
  const std::tuple key{weights.per_cost, weights.per_move, moves.has_value()};
  auto built = built_.find(key);
  if (built != built_.end() && built->second.most_moves() < moves) {
    moves = std::max(*moves, clamp_to_u64(Wide{built->second.most_moves().value_or(0)} * 3 / 2));
    built_.erase(std::exchange(built, built_.end()));
  }
  if (built == built_.end()) built = built_.try_emplace(key, items(weights), moves, tools_).first;
  return built->second;
}

Signed ListedParts::largest() const {
  return parts_.empty() ? 1 : std::max({parts_.front().take, -parts_.back().take, Signed{1}});
}

}  // namespace stones::detail
