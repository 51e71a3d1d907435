#pragma once

#include <optional>
#include <vector>

#include "rules/terms.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// What a set has besides its Terms: the parts that a lone player can tell apart.
struct PartTerms {
  /// The ranges and families of one sign and one cost, which stay symbolic.
  struct Group {
    MoveSet sizes;
    bool is_negative;
    std::optional<Count> cost;
    Count zeros = 0;  ///< The supply of 0, if a range holds it.
  };

  std::vector<Part> rows{};  ///< The listed amounts, in their order.
  std::vector<Group> groups{};
  bool keeps_repeats_apart = false;

  /// The parts, rows first, but for the groups' positive takes above `limit`. Of those it
  /// has the first `beyond` of each group. Throws LimitError if there are more than `most`.
  [[nodiscard]] std::vector<Part> list(Pile limit, Count beyond, std::size_t most,
                                       Meter& meter) const;

  /// Whether two parts have the same take.
  [[nodiscard]] bool has_equal_takes() const;

  /// The cost of every part, if they all have the same.
  [[nodiscard]] std::optional<Count> common_cost() const;

  /// Null if the set's Terms say it all.
  static const PartTerms* of(const MoveSet& set) { return set.parts_.get(); }

  /// The set of these parts, with the decimals and other traits of `like`.
  static MoveSet make_set(PartTerms parts, const MoveSet& like);
};

}  // namespace stones::detail
