#include "rules/common_divisor.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "rules/part_terms.hpp"

namespace stones::detail {

Pile unit_with(Pile unit, const MoveSet& set) {
  // A divisor is divided out of lists up to this long, whose copy lies outside the memory budget.
  constexpr std::size_t most_divided_takes = 1 << 14;
  if (const PartTerms* const parts = PartTerms::of(set)) {
    for (const Part& row : parts->rows) unit = std::gcd(unit, static_cast<Pile>(size_of(row.take)));
    for (const PartTerms::Group& group : parts->groups) unit = unit_with(unit, group.sizes);
    return unit;
  }
  const std::span<const Span> spans = spans_up_to(set, max_u64);
  if (spans.size() > most_divided_takes) return 1;
  for (auto span = spans.begin(); span != spans.end() && unit != 1; ++span) {
    unit = span->low < std::min(span->high, Terms::max_take(set)) ? 1 : std::gcd(unit, span->low);
  }
  for (const SuppliedFamily& dense : Terms::of(set).dense) {
    unit = std::gcd(unit, std::gcd(dense.family->smallest_from(1), dense.family->step()));
  }
  return unit;
}

namespace {

std::optional<MoveSet> divided(const MoveSet& set, Pile unit) {
  if (PartTerms::of(set) != nullptr) {
    PartTerms parts = *PartTerms::of(set);
    for (Part& row : parts.rows) row.take /= unit;
    for (PartTerms::Group& group : parts.groups) {
      const std::optional<MoveSet> sizes = divided(group.sizes, unit);
      if (!sizes) return std::nullopt;
      group.sizes = *sizes;
    }
    return PartTerms::make_set(std::move(parts), set);
  }
  Terms terms;
  if (Terms::max_take(set) != max_u64) terms.listed_up_to = Terms::max_take(set) / unit;
  for (const Span& span : spans_up_to(set, max_u64)) {
    terms.add(Span{span.low / unit, span.low / unit, span.supply});
  }
  for (const auto& [family, supply] : Terms::of(set).dense) {
    const SharedFamily quotient = family->divided_by(unit);
    if (!quotient) return std::nullopt;
    terms.add(quotient, supply);
  }
  terms.is_endless = Terms::of(set).is_endless;
  return Terms::make_set(std::move(terms));
}

}  // namespace

DividedGame DividedGame::of(const Game& whole) {
  Pile unit = 0;
  for (std::size_t player = 0; player < whole.players(); ++player) {
    unit = unit_with(unit, whole.moves(player));
  }
  std::vector<MoveSet> sets;
  for (std::size_t player = 0; unit > 1 && player < whole.players(); ++player) {
    if (auto set = divided(whole.moves(player), unit)) sets.push_back(std::move(*set));
  }
  if (sets.size() < whole.players()) return {whole, 1};
  return {Game(std::move(sets)), unit};
}

}  // namespace stones::detail
