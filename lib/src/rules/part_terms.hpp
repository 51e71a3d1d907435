#pragma once

#include <optional>
#include <vector>

#include "rules/terms.hpp"
#include "runtime/meter.hpp"
#include "stones/part_set.hpp"

namespace stones::detail {

/// What a PartSet is made of.
struct PartTerms {
  /// The ranges and families of one sign and one cost, which stay symbolic.
  struct Group {
    MoveSet sizes;
    bool is_negative;
    std::optional<Count> cost;
    Count zeros = 0;  ///< The supply of 0, if a range holds it.
  };

  std::vector<Part> rows;  ///< The listed amounts, in their order. Plain ones may be in a group.
  std::vector<Group> groups;
  std::optional<MoveSet> plain;

  /// What was written with a supply of 0. It is never taken, but may still be given back.
  std::vector<Part> lacking_rows;
  std::vector<Group> lacking_groups;

  bool keeps_repeats_apart = true;
  bool has_repeats = false;

  /// The parts, rows first, but for the groups' positive takes above `limit`. Of those it
  /// has the first `beyond` of each group. Throws LimitError if there are more than `most`.
  [[nodiscard]] std::vector<Part> list(Pile limit, Count beyond, std::size_t most,
                                       Meter& meter) const;

  /// Whether two parts have the same take.
  [[nodiscard]] bool has_equal_takes() const;

  static const PartTerms& of(const PartSet& set) { return *set.terms_; }

  /// Checks the rows, and merges the repeats that are not kept apart.
  static PartSet make_set(PartTerms terms);
};

}  // namespace stones::detail
