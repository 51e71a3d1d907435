#include "rules/terms.hpp"

#include <algorithm>
#include <string>

#include "arithmetic.hpp"
#include "stones/errors.hpp"

namespace stones::detail {
namespace {

void require_positive(Pile take) {
  if (take == 0) throw InputError("a move of 0 is not allowed: a move takes at least 1");
}

}  // namespace

void Terms::add(Span span) {
  if (span.low > span.high) {
    throw InputError("the range " + std::to_string(span.low) + ".." + std::to_string(span.high) +
                     " runs backwards");
  }
  require_positive(span.low);
  spans.push_back(span);
}

void Terms::add(const std::vector<Pile>& takes) {
  if (takes.empty()) throw InputError("the list of moves is empty");
  for (const Pile take : takes) add(Span{take, take});
}

void Terms::add(Family family) {
  require_positive(family.scale);
  if (family.kind == Family::Kind::geometric && family.parameter < 2) {
    throw InputError("a base must be 2 or more, not " + std::to_string(family.parameter));
  }
  if (family.kind == Family::Kind::polynomial && family.parameter < 2) {
    if (family.parameter == 0) throw InputError("the exponent of k must be 1 or more");
    add(Span{1, max_u64});
    return;
  }
  if (std::find(families.begin(), families.end(), family) != families.end()) return;
  families.push_back(family);
  if (family.is_sparse()) add(family.members());
}

double estimate_count(const MoveSet& set, Pile limit, Pile most_per_span) {
  limit = set.largest_up_to(limit).value_or(0);
  const Terms& terms = Terms::of(set);
  double count = 0;
  for (const Span& span : terms.spans) {
    if (span.low > limit) break;
    count +=
        static_cast<double>(std::min(std::min(span.high, limit) - span.low + 1, most_per_span));
  }
  for (const Family& family : terms.families) {
    if (!family.is_sparse()) count += family.estimate_count(limit);
  }
  return count;
}

std::optional<std::vector<Pile>> list_takes(const MoveSet& set, std::size_t most) {
  // Families overlap, so the estimate may be some times too high.
  if (estimate_count(set, max_u64) > 4 * static_cast<double>(most)) return std::nullopt;
  std::vector<Pile> takes;
  for (auto take = set.largest_up_to(max_u64); take; take = set.largest_up_to(*take - 1)) {
    if (takes.size() == most) return std::nullopt;
    takes.push_back(*take);
  }
  return takes;
}

}  // namespace stones::detail
