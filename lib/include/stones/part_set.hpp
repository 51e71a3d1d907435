#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "stones/move_set.hpp"
#include "stones/types.hpp"

namespace stones {

namespace detail {
struct PartTerms;
}

/// What a lone player may take, where a MoveSet cannot say it: takes with signs, costs or names, 0,
/// or equal takes that are told apart. Immutable, cheap to copy and safe to share between threads.
class PartSet {
 public:
  /// Each is a part of its own. Throws InputError if only some have a
  /// cost, or a take's size is above 2^64-1.
  explicit PartSet(std::vector<Part> parts);

  /// As MoveSet::parse(), but takes may be 0 or negative, and a term or a list may end in `@COST`.
  [[nodiscard]] static PartSet parse(std::string_view text, const MoveSet::Notation& notation = {});

  /// This set, if each take may also be given back as often as wanted. Throws InputError if it has
  /// costs, or an endless family other than one base's powers.
  [[nodiscard]] PartSet with_change() const;

  /// The takes above 0, with the supplies of equal ones added up, unless there is a negative one or
  /// a cost.
  [[nodiscard]] const std::optional<MoveSet>& move_set() const;

  [[nodiscard]] bool has_negatives() const;
  [[nodiscard]] bool has_zero() const;
  [[nodiscard]] bool has_costs() const;

  /// Whether an amount without a label was listed twice, at one cost.
  [[nodiscard]] bool has_repeats() const;

 private:
  friend struct detail::PartTerms;

  explicit PartSet(std::shared_ptr<const detail::PartTerms> terms) : terms_(std::move(terms)) {}

  std::shared_ptr<const detail::PartTerms> terms_;
};

/// A play of a PartSet. What is left may pass below 0 on the way.
struct Bag {
  struct Run {
    Part part;
    Count times = 0;
  };

  Amount total = 0;
  Count moves = 0;
  std::optional<Count> cost{};
  std::vector<Run> runs{};  ///< Takes fall. Of equal ones, the better cost or earlier row is first.
};

}  // namespace stones
