#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "stones/limits.hpp"
#include "support/watch.hpp"
#include "table/table.hpp"

namespace stones::detail {

/// Decides when the table should grow. Where a search could answer too, searches run until they
/// have cost as much as the table would; then it grows. So one pile never builds a large table,
/// a million small piles never run a million searches, and neither choice loses much.
class TablePolicy {
 public:
  TablePolicy(Table& table, const Limits& limits);

  /// How many steps a search for `pile` may take before the table is the better buy; std::nullopt
  /// if the table cannot serve it. Safe to call from any thread, as is add_credit().
  [[nodiscard]] std::optional<std::uint64_t> search_allowance(Pile pile) const;

  /// Counts search steps, spent or foreseen, that a larger table would have saved.
  void add_credit(std::uint64_t steps);

  /// Grows the table to `pile`, or on towards a period that would cover it, and maybe as far as
  /// `wanted`. If memory runs out, searches serve all but much smaller piles from then on.
  void invest(Pile pile, Pile wanted, Watch& watch);

  /// For games without a search: throws LimitError, at once, if the table cannot get to `pile`.
  void require_reach(Pile pile, Watch& watch);

  /// For games without a search: grows the table until it knows `pile`, or throws LimitError.
  void insist(Pile pile, Pile wanted, Watch& watch);

 private:
  [[nodiscard]] Pile reach_in_time() const;
  [[nodiscard]] LimitError out_of_reach(Pile pile) const;

  Table& table_;
  const Limits& limits_;
  std::array<std::uint64_t, 65> steps_by_bit_width_{};
  std::atomic<std::uint64_t> credit_;
  std::atomic<Pile> period_guess_;
  std::atomic<Pile> reach_in_memory_;
  std::optional<Pile> reach_in_time_;
};

}  // namespace stones::detail
