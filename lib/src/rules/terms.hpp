#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "arithmetic.hpp"
#include "rules/families.hpp"
#include "stones/move_set.hpp"

namespace stones::detail {

inline constexpr Count unlimited = max_u64;

inline Count added_supply(Count one, Count other) { return clamp_to_u64(Wide{one} + other); }

/// The takes low..high, inclusive, and how often each may be made.
struct Span {
  Pile low;
  Pile high;
  Count supply = unlimited;

  friend bool operator==(const Span&, const Span&) = default;
};

struct SuppliedFamily {
  SharedFamily family;
  Count supply;
};

/// A MoveSet's takes above 0, which is all that the engines see. A take that several terms hold has
/// the largest of their supplies.
struct Terms {
  /// Sorted and apart once inside a MoveSet. They include the listed members of the families.
  std::vector<Span> spans;
  std::vector<SuppliedFamily> families;
  std::vector<SuppliedFamily> dense;  ///< The families that have members besides the spans.
  Pile listed_up_to = max_u64;        ///< No take is larger, so families list no further.
  bool is_endless = false;            ///< Whether some family is.

  /// The span must not hold 0. One that is empty, or has no supply, is left out.
  void add(Span span);
  void add(const SharedFamily& family, Count supply);

  /// Adds amounts, with their supplies as `times`. Those of equal amounts add up.
  void add(std::vector<TakeRun> listed);

  /// Sorts the spans, settles where they overlap, and keeps each dense family once.
  void settle();

  static const Terms& of(const MoveSet& set) { return *set.terms_; }
  static Pile max_take(const MoveSet& set) { return set.max_take_; }
  static MoveSet make_set(Terms terms) { return MoveSet(std::move(terms)); }
};

/// The spans that start at or below `limit` and max_take; the last may end above them.
std::span<const Span> spans_up_to(const MoveSet& set, Pile limit);

/// The span that holds `take`, whatever max_take is, or null.
const Span* span_at(const MoveSet& set, Pile take);

/// How often `take` may be made; 0 if it is not in the set.
Count supply_of(const MoveSet& set, Pile take);

/// The smallest take that is at least `low`, if any.
std::optional<Pile> smallest_from(const MoveSet& set, Pile low);

/// The smallest take that has no supply, if any.
std::optional<Pile> smallest_unlimited(const MoveSet& set);

/// Whether the set has no largest take, even above 2^64.
bool is_endless(const MoveSet& set);

/// True only if the two have the same takes, whatever their supplies.
bool same_takes(const MoveSet& one, const MoveSet& other);

/// About how many takes are at most `limit`, if no span counts for more than `most_per_span`.
double estimate_count(const MoveSet& set, Pile limit, Pile most_per_span = max_u64);

/// Calls visit(take) for each take up to `limit`, ascending, while it returns true.
template <class Visit>
void for_each_take(const MoveSet& set, Pile limit, const Visit& visit) {
  for (auto take = smallest_from(set, 1);
       take && *take <= limit && visit(*take) && *take < limit;) {
    take = smallest_from(set, *take + 1);
  }
}

/// Every take from `low` to `high`, ascending. For each, it costs far less than for_each_take().
std::pmr::vector<Pile> takes_between(const MoveSet& set, Pile low, Pile high,
                                     std::pmr::memory_resource* memory);

/// Every take up to `limit`, largest first, unless there are more than `most`.
std::optional<std::vector<Pile>> list_takes(const MoveSet& set, std::size_t most,
                                            Pile limit = max_u64);

}  // namespace stones::detail
