#include "stones/move_set.hpp"

#include <algorithm>
#include <utility>

#include "rules/terms.hpp"

namespace stones {

using detail::Family;
using detail::Span;
using detail::Terms;

MoveSet::MoveSet(Terms terms) {
  std::vector<Span>& spans = terms.spans;
  std::sort(spans.begin(), spans.end(), [](Span a, Span b) { return a.low < b.low; });
  std::size_t kept = 0;
  for (const Span span : spans) {
    if (kept > 0 && span.low - 1 <= spans[kept - 1].high) {
      spans[kept - 1].high = std::max(spans[kept - 1].high, span.high);
    } else {
      spans[kept++] = span;
    }
  }
  spans.resize(kept);
  terms_ = std::make_shared<const Terms>(std::move(terms));
}

MoveSet MoveSet::powers_of(Pile base) {
  Terms terms;
  terms.add(Family{Family::Kind::geometric, base});
  return MoveSet(std::move(terms));
}

MoveSet MoveSet::of(const std::vector<Pile>& takes) {
  Terms terms;
  terms.add(takes);
  return MoveSet(std::move(terms));
}

bool MoveSet::contains(Pile take) const { return largest_up_to(take) == take; }

std::optional<Pile> MoveSet::largest_up_to(Pile limit) const {
  limit = std::min(limit, max_take_);
  const std::vector<Span>& spans = terms_->spans;
  const auto above = std::partition_point(spans.begin(), spans.end(),
                                          [limit](Span span) { return span.low <= limit; });
  Pile largest = above == spans.begin() ? 0 : std::min(std::prev(above)->high, limit);
  for (const Family& family : terms_->families) {
    if (!family.is_sparse()) largest = std::max(largest, family.largest_up_to(limit));
  }
  return largest == 0 ? std::nullopt : std::optional(largest);
}

std::string MoveSet::describe(Pile take) const {
  if (!contains(take)) return "";
  for (const Family& family : terms_->families) {
    if (std::string name = family.describe(take); !name.empty()) return name;
  }
  return "";
}

}  // namespace stones
