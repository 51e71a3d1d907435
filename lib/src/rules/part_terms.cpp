#include "rules/part_terms.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "stones/errors.hpp"

namespace stones::detail {
namespace {

using TakeAtCost = std::pair<Amount, std::optional<Count>>;

/// What `held` lacks of `wanted`.
Count lacking(Count wanted, Count held) {
  return wanted == unlimited && held != unlimited ? unlimited : subtract_to_zero(wanted, held);
}

}  // namespace

MoveSet PartTerms::make_set(PartTerms parts, const MoveSet& like) {
  Terms positive;
  for (const Group& group : parts.groups) {
    if (group.is_negative) continue;
    const Terms& own = Terms::of(group.sizes);
    positive.spans.insert(positive.spans.end(), own.spans.begin(), own.spans.end());
    positive.families.insert(positive.families.end(), own.families.begin(), own.families.end());
    positive.dense.insert(positive.dense.end(), own.dense.begin(), own.dense.end());
    positive.listed_up_to = Terms::max_take(group.sizes);
    positive.is_endless |= own.is_endless;
  }
  std::vector<TakeRun> listed;
  for (const Part& row : parts.rows) {
    if (row.take > 0) listed.push_back({static_cast<Pile>(row.take), row.supply});
  }
  positive.add(std::move(listed));
  MoveSet set(std::move(positive));
  set.parts_ = std::make_shared<const PartTerms>(std::move(parts));
  set.traits_ = like.traits_;
  return set;
}

std::vector<Part> PartTerms::list(Pile limit, Count beyond, std::size_t most, Meter& meter) const {
  const auto require_room = [&](double parts) {
    if (parts <= static_cast<double>(most)) return;
    throw LimitError(
        LimitError::Cause::memory,
        "a range or a family has too many takes to list, as signs, costs and labels need");
  };
  std::map<TakeAtCost, Count> members;
  for (const Group& group : groups) {
    const Pile end = group.is_negative ? max_u64 : limit;
    require_room(estimate_count(group.sizes, end) / 4);  // Families overlap.
    if (group.zeros > 0) members[{0, group.cost}] = group.zeros;
    Count further = 0;
    for_each_take(group.sizes, max_u64, [&](Pile size) {
      if (size > end && further++ == beyond) return false;
      Count& supply = members[{group.is_negative ? -Amount{size} : size, group.cost}];
      supply = std::max(supply, supply_of(group.sizes, size));
      require_room(static_cast<double>(members.size()));
      meter.tick(100);
      return true;
    });
  }
  std::vector<Part> parts = rows;
  std::map<TakeAtCost, Count> listed;
  for (const Part& row : rows) {
    if (!members.contains({row.take, row.cost})) continue;
    Count& supply = listed[{row.take, row.cost}];
    supply = added_supply(supply, row.supply);
  }
  // A member that is also listed has the larger of its two supplies. So it adds only what the rows
  // lack, and is a part of its own only if they are.
  for (Part& row : parts) {
    const auto member = members.find({row.take, row.cost});
    if (member == members.end() || keeps_repeats_apart || !row.label.empty()) continue;
    const Count in_rows = listed[member->first];
    if (member->second > in_rows) row.supply = lacking(member->second, in_rows - row.supply);
    members.erase(member);
  }
  for (const auto& [member, supply] : members) {
    const auto in_rows = listed.find(member);
    const Count own = in_rows == listed.end() ? supply : lacking(supply, in_rows->second);
    if (own > 0) parts.push_back({member.first, own, member.second});
  }
  return parts;
}

bool PartTerms::has_equal_takes() const {
  std::set<Amount> takes;
  return std::any_of(rows.begin(), rows.end(), [&](const Part& row) {
    const auto holds_it = [&](const Group& group) {
      if (row.take == 0) return group.zeros > 0;
      return group.is_negative == (row.take < 0) &&
             group.sizes.contains(static_cast<Pile>(size_of(row.take)));
    };
    return !takes.insert(row.take).second || std::any_of(groups.begin(), groups.end(), holds_it);
  });
}

std::optional<Count> PartTerms::common_cost() const {
  std::set<std::optional<Count>> costs;
  for (const Part& row : rows) costs.insert(row.cost);
  for (const Group& group : groups) costs.insert(group.cost);
  return costs.size() == 1 ? *costs.begin() : std::nullopt;
}

}  // namespace stones::detail
