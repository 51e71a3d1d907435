#include "engines/table/player_takes.hpp"

#include <algorithm>

#include "runtime/tuning.hpp"

namespace stones::detail {
namespace {

/// Modulo a longer round, few takes are alike.
constexpr Pile longest_sifted_round = 1 << 20;

/// Whether a running minimum should cover the family. Its takes must go on further than any table
/// can hold: then they never end within the table, which also never drops its first cells.
bool is_running(const MoveSet& set, const Family& family) {
  // A running minimum takes 4 bytes for each residue, out of the little that a table leaves.
  constexpr Pile longest_running_step = 1 << 18;
  return family.degree() == 1 && family.step() <= longest_running_step &&
         family.largest_up_to(Terms::max_take(set)) >> 48 != 0;
}

}  // namespace

PlayerTakes::PlayerTakes(MoveSet set, Pile round, std::pmr::memory_resource* memory)
    : set_(std::move(set)),
      has_residue_(round <= longest_sifted_round ? round : 0, false, memory),
      singles_(memory) {
  const auto runs = [&](const SuppliedFamily& dense) { return is_running(set_, *dense.family); };
  const Terms& terms = Terms::of(set_);
  if (std::none_of(terms.dense.begin(), terms.dense.end(), runs)) return;
  Terms others = terms;
  others.listed_up_to = Terms::max_take(set_);
  for (const SuppliedFamily& dense : others.dense) {
    if (!runs(dense)) continue;
    Pile take = dense.family->smallest_from(1);
    for (; take < strip_cells; take += dense.family->step()) others.add(Span{take, take});
    progressions_.emplace_back(take, dense.family->step(), memory);
  }
  std::erase_if(others.dense, runs);
  set_ = Terms::make_set(std::move(others));
}

double PlayerTakes::estimate_cost(const MoveSet& set, Pile round, Pile limit) {
  double takes = estimate_count(set, limit, strip_cells + 2 * long_span);
  for (const SuppliedFamily& dense : Terms::of(set).dense) {
    if (!is_running(set, *dense.family)) continue;
    takes += long_span + dense.family->estimate_count(strip_cells) -
             dense.family->estimate_count(std::min(limit, Terms::max_take(set)));
  }
  return round == 0 ? takes : std::min(takes, static_cast<double>(round));
}

void PlayerTakes::expand_to(Pile limit) {
  if (!has_residue_.empty() && singles_.size() == has_residue_.size()) return;
  // A long span is a sliding minimum from its first take that is a strip long.
  const std::span<const Span> spans = spans_up_to(set_, limit);
  auto span = std::partition_point(spans.begin(), spans.end(),
                                   [&](const Span& one) { return one.high <= expanded_; });
  for (; span != spans.end(); ++span) {
    const Pile low = std::max<Pile>(span->low, strip_cells);
    const Pile high = std::min(span->high, Terms::max_take(set_));
    if (low <= expanded_ || low > limit || subtract_to_zero(high, low) < long_span) continue;
    add_singles(expanded_ + 1, low - 1);
    spans_.emplace_back(Span{low, high}, singles_.get_allocator().resource());
    expanded_ = high;
  }
  if (expanded_ < limit) add_singles(expanded_ + 1, limit);
  expanded_ = std::max(expanded_, limit);
}

void PlayerTakes::add_singles(Pile low, Pile high) {
  for (const Pile take : takes_between(set_, low, high, singles_.get_allocator().resource())) {
    if (!has_residue_.empty()) {
      if (has_residue_[take % has_residue_.size()]) continue;
      has_residue_[take % has_residue_.size()] = true;
    }
    singles_.push_back(take);
  }
}

std::span<const Pile> PlayerTakes::singles(Pile low, Pile end) const {
  const auto from = std::lower_bound(singles_.begin(), singles_.end(), low);
  return {from, std::lower_bound(from, singles_.end(), end)};
}

}  // namespace stones::detail
