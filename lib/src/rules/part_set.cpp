#include "stones/part_set.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "rules/part_terms.hpp"
#include "stones/errors.hpp"

namespace stones {
namespace detail {
namespace {

using TakeAtCost = std::pair<Amount, std::optional<Count>>;

Count added_supply(Count one, Count other) { return clamp_to_u64(Wide{one} + other); }

/// What `held` lacks of `wanted`.
Count lacking(Count wanted, Count held) {
  return wanted == unlimited && held != unlimited ? unlimited : subtract_to_zero(wanted, held);
}

void merge_repeats(PartTerms& terms) {
  std::map<TakeAtCost, std::size_t> first_row;
  std::vector<Part> kept;
  for (Part& row : terms.rows) {
    if (row.label.empty()) {
      const auto [first, is_new] = first_row.try_emplace({row.take, row.cost}, kept.size());
      terms.has_repeats |= !is_new;
      if (!is_new && !terms.keeps_repeats_apart) {
        kept[first->second].supply = added_supply(kept[first->second].supply, row.supply);
        continue;
      }
    }
    kept.push_back(std::move(row));
  }
  terms.rows = std::move(kept);
}

MoveSet merged_takes(const PartTerms& terms) {
  if (terms.rows.empty() && !terms.groups.empty()) return terms.groups[0].sizes;
  Terms merged = terms.groups.empty() ? Terms{} : Terms::of(terms.groups[0].sizes);
  std::vector<TakeRun> listed;
  for (const Part& row : terms.rows) {
    if (row.take != 0) listed.push_back({static_cast<Pile>(row.take), row.supply});
  }
  merged.add(std::move(listed));
  return Terms::make_set(std::move(merged));
}

MoveSet without_supplies(const MoveSet& set) {
  Terms terms = Terms::of(set);
  for (Span& span : terms.spans) span.supply = unlimited;
  for (SuppliedFamily& dense : terms.dense) dense.supply = unlimited;
  return Terms::make_set(std::move(terms));
}

/// Larger takes make ever shorter plays once they can be given back, and only for one base's powers
/// is it known where that ends.
void require_end_or_powers(const MoveSet& set) {
  if (!is_endless(set)) return;
  Terms endless;
  for (const SuppliedFamily& term : Terms::of(set).families) {
    if (term.family->is_endless()) endless.add(term.family, unlimited);
  }
  const auto takes = list_takes(Terms::make_set(std::move(endless)), 64);  // Falling.
  if (takes && takes->size() >= 2) {
    const Pile base = (*takes)[0] / (*takes)[1];
    Pile power = takes->front();
    const auto is_next = [&](Pile take) {
      return take == power && (take % base == 0 || take == 1) && (power /= base, true);
    };
    if (base >= 2 && std::find_if_not(takes->begin(), takes->end(), is_next) == takes->end()) {
      while (power > 1 && power % base == 0) power /= base;  // A least take may have cut some off.
      if (power <= 1) return;
    }
  }
  throw InputError(
      "an endless family other than one base's powers needs a largest take; give --max-take");
}

}  // namespace

PartSet PartTerms::make_set(PartTerms terms) {
  const auto is_lacking = [](const Part& row) { return row.supply == 0; };
  std::copy_if(terms.rows.begin(), terms.rows.end(), std::back_inserter(terms.lacking_rows),
               is_lacking);
  std::erase_if(terms.rows, is_lacking);
  std::set<bool> has_cost;
  bool has_negatives = false;
  for (const Part& row : terms.rows) {
    if (size_of(row.take) > max_u64) throw InputError("a take's size must be at most 2^64-1");
    has_cost.insert(row.cost.has_value());
    has_negatives |= row.take < 0;
  }
  for (const Group& group : terms.groups) {
    has_cost.insert(group.cost.has_value());
    has_negatives |= group.is_negative;
  }
  if (has_cost.size() > 1) {
    throw InputError("only some takes have a cost; give one to each, as in 6@3,9@4 or [6,9]@3");
  }
  merge_repeats(terms);
  terms.plain.reset();
  if (!has_negatives && !has_cost.contains(true)) terms.plain = merged_takes(terms);
  return PartSet(std::make_shared<const PartTerms>(std::move(terms)));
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

}  // namespace detail

using detail::PartTerms;

PartSet::PartSet(std::vector<Part> parts)
    : PartSet(PartTerms::make_set({std::move(parts), {}, {}, {}, {}})) {}

PartSet PartSet::with_change() const {
  if (has_costs()) {
    throw InputError("a take that is given back has no one price, so this does not go with costs");
  }
  PartTerms terms = *terms_;
  std::set<Amount> given_back{0};  // To give 0 back is to take it.
  for (const auto* const rows : {&terms_->rows, &terms_->lacking_rows}) {
    for (const Part& row : *rows) {
      if (!given_back.insert(row.take).second) continue;
      terms.rows.push_back({-row.take, detail::unlimited, {}, row.label});
    }
  }
  for (const auto* const groups : {&terms_->groups, &terms_->lacking_groups}) {
    for (const PartTerms::Group& group : *groups) {
      detail::require_end_or_powers(group.sizes);
      if (!group.sizes.largest_up_to(detail::max_u64)) continue;
      terms.groups.push_back({detail::without_supplies(group.sizes), !group.is_negative, {}});
    }
  }
  PartTerms settled = PartTerms::of(PartTerms::make_set(std::move(terms)));
  settled.has_repeats = has_repeats();  // A take that is given back was not listed again.
  return PartSet(std::make_shared<const PartTerms>(std::move(settled)));
}

const std::optional<MoveSet>& PartSet::move_set() const { return terms_->plain; }

bool PartSet::has_negatives() const {
  const auto& [rows, groups] = std::tie(terms_->rows, terms_->groups);
  return std::any_of(rows.begin(), rows.end(), [](auto& row) { return row.take < 0; }) ||
         std::any_of(groups.begin(), groups.end(), [](auto& group) { return group.is_negative; });
}

bool PartSet::has_zero() const {
  const auto& [rows, groups] = std::tie(terms_->rows, terms_->groups);
  return std::any_of(rows.begin(), rows.end(), [](auto& row) { return row.take == 0; }) ||
         std::any_of(groups.begin(), groups.end(), [](auto& group) { return group.zeros > 0; });
}

bool PartSet::has_costs() const {
  return terms_->rows.empty() ? !terms_->groups.empty() && terms_->groups[0].cost
                              : terms_->rows[0].cost.has_value();
}

bool PartSet::has_repeats() const { return terms_->has_repeats; }

}  // namespace stones
