#include "rules/terms.hpp"

#include <algorithm>
#include <queue>

#include "merge_equal.hpp"

namespace stones::detail {

void Terms::add(Span span) {
  if (span.supply > 0 && span.low <= span.high) spans.push_back(span);
}

void Terms::add(const SharedFamily& family, Count supply) {
  if (supply == 0) return;
  for (const Pile take : family->listed(listed_up_to)) add(Span{take, take, supply});
  families.push_back({family, supply});
  is_endless |= family->is_endless();
  if (!family->is_dense()) return;
  if (family->degree() == 1 && family->step() == 1) {
    return add(Span{family->smallest_from(1), family->largest_up_to(max_u64), supply});
  }
  dense.push_back({family, supply});
}

void Terms::add(std::vector<TakeRun> listed) {
  add_up_runs(listed);
  spans.reserve(spans.size() + listed.size());
  for (const auto& [take, supply] : listed) add(Span{take, take, supply});
}

void Terms::settle() {
  merge_equal(
      dense, [](const SuppliedFamily& one) { return one.family->key(); },
      [](auto& kept, const auto& twin) { kept.supply = std::max(kept.supply, twin.supply); });

  std::sort(spans.begin(), spans.end(), [](const Span& a, const Span& b) { return a.low < b.low; });
  std::vector<Span> settled;
  settled.reserve(spans.size());
  std::priority_queue<std::pair<Count, Pile>> open;  // The supply and the end of each span begun.
  auto next = spans.begin();
  for (Pile take = 1; take != 0 && (next != spans.end() || !open.empty());) {
    if (open.empty()) take = next->low;
    for (; next != spans.end() && next->low <= take; ++next) open.emplace(next->supply, next->high);
    const auto [supply, end] = open.top();
    const Pile high = next == spans.end() ? end : std::min(end, next->low - 1);
    if (!settled.empty() && settled.back().high == take - 1 && settled.back().supply == supply) {
      settled.back().high = high;
    } else {
      settled.push_back({take, high, supply});
    }
    while (!open.empty() && open.top().second <= high) open.pop();
    take = high + 1;
  }
  spans = std::move(settled);
}

std::span<const Span> spans_up_to(const MoveSet& set, Pile limit) {
  limit = std::min(limit, Terms::max_take(set));
  const std::vector<Span>& spans = Terms::of(set).spans;
  return {spans.begin(),
          std::partition_point(spans.begin(), spans.end(),
                               [limit](const Span& span) { return span.low <= limit; })};
}

const Span* span_at(const MoveSet& set, Pile take) {
  const std::span<const Span> below = spans_up_to(set, take);
  return below.empty() || below.back().high < take ? nullptr : &below.back();
}

Count supply_of(const MoveSet& set, Pile take) {
  if (take == 0 || take > Terms::max_take(set)) return 0;
  const Span* const span = span_at(set, take);
  Count most = span != nullptr ? span->supply : 0;
  for (const auto& [family, supply] : Terms::of(set).dense) {
    if (supply > most && family->largest_up_to(take) == take) most = supply;
  }
  return most;
}

std::optional<Pile> smallest_from(const MoveSet& set, Pile low) {
  const Terms& terms = Terms::of(set);
  const auto span = std::partition_point(terms.spans.begin(), terms.spans.end(),
                                         [low](const Span& one) { return one.high < low; });
  std::optional<Pile> smallest;
  if (span != terms.spans.end()) smallest = std::max(span->low, low);
  for (const SuppliedFamily& dense : terms.dense) {
    const Pile take = dense.family->smallest_from(low);
    if (take != 0) smallest = std::min(smallest.value_or(take), take);
  }
  return smallest <= Terms::max_take(set) ? smallest : std::nullopt;
}

std::optional<Pile> smallest_unlimited(const MoveSet& set) {
  std::optional<Pile> smallest;
  const auto offer = [&](Pile take, Count supply) {
    if (supply == unlimited && take <= Terms::max_take(set)) {
      smallest = std::min(smallest.value_or(take), take);
    }
  };
  for (const Span& span : Terms::of(set).spans) offer(span.low, span.supply);
  for (const auto& [family, supply] : Terms::of(set).dense) offer(family->smallest_from(1), supply);
  return smallest;
}

bool is_endless(const MoveSet& set) {
  return Terms::max_take(set) == max_u64 && Terms::of(set).is_endless;
}

bool same_takes(const MoveSet& one, const MoveSet& other) {
  const Terms& a = Terms::of(one);
  const Terms& b = Terms::of(other);
  return Terms::max_take(one) == Terms::max_take(other) && a.spans == b.spans &&
         std::equal(
             a.dense.begin(), a.dense.end(), b.dense.begin(), b.dense.end(),
             [](const auto& x, const auto& y) { return x.family->key() == y.family->key(); });
}

double estimate_count(const MoveSet& set, Pile limit, Pile most_per_span) {
  limit = std::min(limit, Terms::max_take(set));
  double count = 0;
  for (const Span& span : spans_up_to(set, limit)) {
    count +=
        static_cast<double>(std::min(std::min(span.high, limit) - span.low + 1, most_per_span));
  }
  for (const SuppliedFamily& dense : Terms::of(set).dense) {
    count += dense.family->estimate_count(limit);
  }
  return count;
}

std::pmr::vector<Pile> takes_between(const MoveSet& set, Pile low, Pile high,
                                     std::pmr::memory_resource* memory) {
  std::pmr::vector<Pile> takes(memory);
  high = std::min(high, Terms::max_take(set));
  if (low > high) return takes;
  const std::span<const Span> spans = spans_up_to(set, high);
  auto span = std::partition_point(spans.begin(), spans.end(),
                                   [low](const Span& one) { return one.high < low; });
  for (; span != spans.end(); ++span) {
    const Pile last = std::min(span->high, high);
    for (Pile take = std::max(span->low, low); take < last; ++take) takes.push_back(take);
    takes.push_back(last);
  }
  for (const SuppliedFamily& dense : Terms::of(set).dense) {
    const auto known = std::ssize(takes);
    dense.family->append(low, high, takes);
    if (known == 0) continue;
    std::inplace_merge(takes.begin(), takes.begin() + known, takes.end());
    takes.erase(std::unique(takes.begin(), takes.end()), takes.end());
  }
  return takes;
}

std::optional<std::vector<Pile>> list_takes(const MoveSet& set, std::size_t most, Pile limit) {
  // Families overlap, so the estimate may be some times too high.
  if (estimate_count(set, limit) > 4 * static_cast<double>(most)) return std::nullopt;
  std::vector<Pile> takes;
  for (auto take = set.largest_up_to(limit); take; take = set.largest_up_to(*take - 1)) {
    if (takes.size() == most) return std::nullopt;
    takes.push_back(*take);
  }
  return takes;
}

}  // namespace stones::detail
