#include "rules/change.hpp"

#include <algorithm>
#include <set>

#include "stones/errors.hpp"

namespace stones::detail {
namespace {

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

void add_change(PartTerms& parts, const PartTerms& payable) {
  std::set<Amount> given_back{0};  // To give 0 back is to take it.
  for (const Part& row : payable.rows) {
    if (given_back.insert(row.take).second) {
      parts.rows.push_back({-row.take, unlimited, {}, row.label});
    }
  }
  for (const PartTerms::Group& group : payable.groups) {
    require_end_or_powers(group.sizes);
    if (!group.sizes.largest_up_to(max_u64)) continue;
    parts.groups.push_back({without_supplies(group.sizes), !group.is_negative, {}});
  }
}

}  // namespace stones::detail
