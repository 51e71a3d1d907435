#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "rules/families.hpp"
#include "stones/move_set.hpp"

namespace stones::detail {

/// The takes low..high, inclusive.
struct Span {
  Pile low;
  Pile high;
};

/// What a MoveSet is made of, before any max_take.
struct Terms {
  /// Sorted and apart once inside a MoveSet. They include the members of sparse families.
  std::vector<Span> spans;
  std::vector<Family> families;

  /// Each throws InputError if the term is empty or holds 0.
  void add(Span span);
  void add(const std::vector<Pile>& takes);
  void add(Family family);

  static const Terms& of(const MoveSet& set) { return *set.terms_; }
};

/// About how many takes are at most `limit`, if no span counts for more than `most_per_span`.
double estimate_count(const MoveSet& set, Pile limit, Pile most_per_span = ~Pile{0});

/// Every take, largest first, unless there are more than `most`.
std::optional<std::vector<Pile>> list_takes(const MoveSet& set, std::size_t most);

}  // namespace stones::detail
