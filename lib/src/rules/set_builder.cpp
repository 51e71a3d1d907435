#include "rules/set_builder.hpp"

#include <algorithm>
#include <unordered_map>

#include "merge_equal.hpp"
#include "rules/change.hpp"
#include "stones/errors.hpp"

namespace stones::detail {
namespace {

// A take is read into one vector and copied to a span in another, and both may be mid-growth.
constexpr std::uint64_t bytes_per_listed_take = 48;

// A row with a cost or a label is held here, in the set, and by the methods that weigh it.
constexpr std::uint64_t bytes_per_row = 600;

constexpr unsigned finest_place = 18;
constexpr Signed finest_per_whole = 1'000'000'000'000'000'000;

/// In units of 10^-18, so that numbers with any places compare.
Signed finest_units(Decimal number) {
  Count factor = 1;
  for (unsigned place = number.places; place < finest_place; ++place) factor *= 10;
  return (number.is_negative ? -Signed{factor} : factor) * number.units;
}

/// Adds up the supplies of equal rows without a label, unless they are kept apart. Returns whether
/// there were such rows.
bool merge_repeats(PartTerms& parts) {
  using Key = std::pair<Amount, std::optional<Count>>;
  const auto hash = [](const Key& key) {
    return static_cast<std::size_t>(scramble(static_cast<Count>(key.first)) +
                                    key.second.value_or(0));
  };
  std::unordered_map<Key, std::size_t, decltype(hash)> first_row(parts.rows.size());
  std::vector<Part> kept;
  kept.reserve(parts.rows.size());
  bool has_repeats = false;
  for (Part& row : parts.rows) {
    if (row.label.empty()) {
      const auto [first, is_new] = first_row.try_emplace({row.take, row.cost}, kept.size());
      has_repeats |= !is_new;
      if (!is_new && !parts.keeps_repeats_apart) {
        kept[first->second].supply = added_supply(kept[first->second].supply, row.supply);
        continue;
      }
    }
    kept.push_back(std::move(row));
  }
  parts.rows = std::move(kept);
  return has_repeats;
}

}  // namespace

void Places::note(Decimal number) {
  most = std::max(most, number.places);
  for (; number.places > 0 && number.units % 10 == 0; --number.places) number.units /= 10;
  has_fraction |= number.places > 0;
}

SetBuilder::SetBuilder(MoveSet::Notation notation)
    : notation_(std::move(notation)),
      least_(finest_units(notation_.min_take.value_or(-Amount{max_u64}))),
      most_(finest_units(notation_.max_take.value_or(max_u64))) {
  if (notation_.supply == 0) throw InputError("the supply of a whole set must be 1 or more");
  if (most_ <= 0) throw InputError("the largest take must be 1 or more");
  if (least_ > most_) throw InputError("--min-take is above --max-take, which leaves no take");
}

void SetBuilder::hold(std::uint64_t bytes) const {
  if (notation_.on_memory) notation_.on_memory(bytes);
}

void SetBuilder::add_listed(MoveSet::Listed part) {
  take_places.note(part.take);
  if (part.cost) cost_places_.note(*part.cost);
  const Signed take = finest_units(part.take);
  if (take < least_ || take > most_) return;
  if (take <= 0 || part.supply == 0 || part.cost || !part.label.empty() ||
      notation_.keeps_repeats_apart) {
    hold(bytes_per_row + 4 * part.label.size());
    return rows_.push_back(std::move(part));
  }
  // Repeats are merged as they come, so that only distinct takes count against the memory.
  if (plain_.size() == merged_ * 3 / 2 + 1024) merge_plain();
  plain_.push_back({part.take, part.supply.value_or(unlimited)});
}

void SetBuilder::merge_plain() {
  merge_equal(
      plain_, [](const Plain& one) { return std::pair(one.take.units, one.take.places); },
      [&](Plain& sum, const Plain& one) {
        has_repeats_ = true;
        sum.supply = added_supply(sum.supply, one.supply);
      });
  hold((plain_.size() - std::exchange(merged_, plain_.size())) * bytes_per_listed_take);
}

SetBuilder::Group& SetBuilder::group_for(bool is_negative, Tags tags) {
  if (tags.cost) cost_places_.note(*tags.cost);
  const auto cost = tags.cost ? std::optional(finest_units(*tags.cost)) : std::nullopt;
  Group& group = groups_[{tags.supply == 0, is_negative, cost}];
  group.cost = tags.cost;
  if (!is_negative) group.terms.listed_up_to = static_cast<Pile>(most_ / finest_per_whole);
  return group;
}

void SetBuilder::add_range(Amount low, Amount high, Tags tags) {
  low = std::max(low, least_ / finest_per_whole);
  high = std::min(high, most_ / finest_per_whole);
  const auto add = [&](Amount first, Amount last, bool is_negative) {
    if ((first = std::max<Amount>(first, 1)) > last) return;
    const Span span{static_cast<Pile>(first), static_cast<Pile>(last),
                    tags.supply > 0 ? tags.supply : unlimited};
    group_for(is_negative, tags).terms.add(span);
  };
  if (low <= 0 && high >= 0) {
    Count& zeros = group_for(false, tags).zeros;
    zeros = std::max(zeros, tags.supply);
  }
  add(low, high, false);
  add(-high, -low, true);
}

void SetBuilder::add_family(const SharedFamily& family, Tags tags) {
  const Amount least = least_ / finest_per_whole;
  const std::vector<Pile> negatives =
      least < 0 ? family->negative_sizes(static_cast<Pile>(-least)) : std::vector<Pile>();
  Terms& positive = group_for(false, tags).terms;
  const std::size_t before = positive.spans.size();
  positive.add(family_from(family, static_cast<Pile>(std::max<Amount>(least, 1))),
               tags.supply > 0 ? tags.supply : unlimited);
  const std::size_t listed = positive.spans.size() - before + negatives.size();
  if (listed == 0 && !family->is_dense() && family->listed(max_u64).empty()) {
    throw Formula::Fault{"has no value that is a whole number from 1 to 2^64-1"};
  }
  for (const Pile size : negatives) add_range(-Amount{size}, -Amount{size}, tags);
  hold(listed * bytes_per_listed_take);
}

MoveSet SetBuilder::finish(unsigned decimals) && {
  MoveSet::Traits traits{decimals, cost_places_.settled()};
  bool has_free_take = false;
  const auto units_of_cost = [&](std::optional<Decimal> cost) -> std::optional<Count> {
    (cost ? traits.has_costs : has_free_take) = true;
    return cost ? std::optional(static_cast<Count>(to_units(*cost, traits.cost_decimals)))
                : std::nullopt;
  };
  PartTerms parts{.keeps_repeats_apart = notation_.keeps_repeats_apart};
  parts.rows.reserve(rows_.size());
  for (MoveSet::Listed& row : rows_) {
    parts.rows.push_back({to_units(row.take, decimals), row.supply.value_or(unlimited),
                          units_of_cost(row.cost), std::move(row.label)});
  }
  merge_plain();
  std::vector<TakeRun> listed;
  listed.reserve(plain_.size());
  for (const auto& [take, supply] : std::exchange(plain_, {})) {
    listed.push_back({static_cast<Pile>(to_units(take, decimals)), supply});
  }
  const std::size_t written = listed.size();
  add_up_runs(listed);
  traits.has_repeats = has_repeats_ || listed.size() < written;

  // Beside other rows, or a group of another kind, the plain amounts must be rows too.
  const auto is_lacking = [](const Part& row) { return row.supply == 0; };
  const bool is_plain = std::all_of(parts.rows.begin(), parts.rows.end(), is_lacking) &&
                        groups_.size() == groups_.count({}) + groups_.count({true, false, {}});
  if (is_plain && !listed.empty()) {
    Terms& terms = group_for(false, {unlimited}).terms;
    terms.listed_up_to = static_cast<Pile>(
        to_units(notation_.max_take.value_or(Decimal{max_u64, decimals}), decimals));
    terms.add(std::move(listed));
  } else {
    for (const auto& [take, supply] : listed) {
      parts.rows.push_back({take, supply, units_of_cost({})});
    }
  }
  PartTerms payable = notation_.gives_change ? parts : PartTerms{};
  for (auto& [kind, own] : groups_) {
    const PartTerms::Group group{MoveSet(std::move(own.terms)), std::get<1>(kind),
                                 units_of_cost(own.cost), own.zeros};
    payable.groups.push_back(group);
    if (!std::get<0>(kind)) parts.groups.push_back(group);
  }
  std::erase_if(parts.rows, is_lacking);
  traits.has_repeats |= merge_repeats(parts);
  if (traits.has_costs && has_free_take) {
    throw InputError("only some takes have a cost; give one to each, as in 6@3,9@4 or [6,9]@3");
  }
  if (notation_.gives_change) {
    if (traits.has_costs) {
      throw InputError(
          "a take that is given back has no one price, so change does not go with costs");
    }
    add_change(parts, payable);
    merge_repeats(parts);
  }
  return set_of(std::move(parts), traits);
}

MoveSet SetBuilder::set_of(PartTerms parts, MoveSet::Traits traits) {
  for (const Part& row : parts.rows) {
    traits.has_negatives |= row.take < 0;
    traits.has_zero |= row.take == 0;
    traits.has_labels |= !row.label.empty();
  }
  for (const PartTerms::Group& group : parts.groups) {
    traits.has_negatives |= group.is_negative;
    traits.has_zero |= group.zeros > 0;
  }
  MoveSet set = parts.groups.empty() ? MoveSet(Terms{}) : parts.groups[0].sizes;
  set.traits_ = traits;
  const bool has_parts =
      !parts.rows.empty() || traits.has_negatives || traits.has_zero || traits.has_costs;
  return has_parts ? PartTerms::make_set(std::move(parts), set) : set;
}

}  // namespace stones::detail
