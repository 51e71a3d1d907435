#include "engines/table/player_takes.hpp"

#include <optional>

#include "arithmetic.hpp"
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
  return high - low >= tuning::long_span ? std::optional(Span{low, high}) : std::nullopt;
}

}  // namespace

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
