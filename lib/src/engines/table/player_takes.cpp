#include "engines/table/player_takes.hpp"

#include <optional>

#include "runtime/tuning.hpp"

namespace stones::detail {
namespace {

/// The part of the span around `take` that a sliding minimum should cover, if it holds `take`.
std::optional<Span> long_span_at(const MoveSet& set, Pile take) {
  const std::vector<Span>& spans = Terms::of(set).spans;
  const auto around = std::partition_point(spans.begin(), spans.end(),
                                           [take](Span span) { return span.high < take; });
  if (around == spans.end()) return std::nullopt;
  const Pile low = std::max<Pile>(around->low, strip_cells);
  if (take < low) return std::nullopt;
  const Pile high = set.largest_up_to(around->high).value_or(take);
  return high - low >= long_span ? std::optional(Span{low, high}) : std::nullopt;
}

/// Whether a running minimum should cover the family. Its takes must go on further than any table
/// can hold: then they never end within the table, which also never drops its first cells.
bool is_running(const MoveSet& set, const Family& family) {
  // A running minimum takes 4 bytes for each residue, out of the little that a table leaves.
  constexpr Pile longest_running_step = 1 << 18;
  return family.degree() == 1 && family.step() <= longest_running_step &&
         family.largest_up_to(Terms::max_take(set)) >> 48 != 0;
}

}  // namespace

PlayerTakes::PlayerTakes(MoveSet set, std::pmr::memory_resource* memory)
    : set_(std::move(set)), singles_(memory) {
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

double PlayerTakes::estimate_cost(const MoveSet& set, Pile limit) {
  double takes = estimate_count(set, limit, strip_cells + 2 * long_span);
  for (const SuppliedFamily& dense : Terms::of(set).dense) {
    if (!is_running(set, *dense.family)) continue;
    takes += long_span + dense.family->estimate_count(strip_cells) -
             dense.family->estimate_count(std::min(limit, Terms::max_take(set)));
  }
  return takes;
}

void PlayerTakes::expand_to(Pile limit) {
  const auto known = static_cast<std::ptrdiff_t>(singles_.size());
  for (Pile take = set_.largest_up_to(limit).value_or(0); take > expanded_;
       take = set_.largest_up_to(take - 1).value_or(0)) {
    if (const auto span = long_span_at(set_, take)) {
      if (span->low > expanded_) spans_.emplace_back(*span, singles_.get_allocator().resource());
      take = span->low;
    } else {
      singles_.push_back(take);
    }
  }
  std::reverse(singles_.begin() + known, singles_.end());
  expanded_ = std::max(expanded_, limit);
}

std::span<const Pile> PlayerTakes::singles(Pile low, Pile end) const {
  const auto from = std::lower_bound(singles_.begin(), singles_.end(), low);
  return {from, std::lower_bound(from, singles_.end(), end)};
}

}  // namespace stones::detail
