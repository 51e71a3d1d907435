#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "engines/table/running_minimum.hpp"
#include "engines/table/sliding_minimum.hpp"
#include "stones/move_set.hpp"

namespace stones::detail {

/// One player's takes in the form that the table uses, expanded only as far as it has got.
class PlayerTakes {
 public:
  /// For the longest plays, `round` is the sum of the players' smallest takes, and otherwise 0. A
  /// take is then of no use if a smaller one differs from it by whole rounds, which add moves.
  PlayerTakes(MoveSet set, Pile round, std::pmr::memory_resource* memory);

  /// What the takes up to `limit` cost for a cell, counted in single takes.
  static double estimate_cost(const MoveSet& set, Pile round, Pile limit);

  /// Makes every take up to `limit` known.
  void expand_to(Pile limit);

  /// The takes from `low` to just below `end` that no minimum covers, ascending.
  [[nodiscard]] std::span<const Pile> singles(Pile low, Pile end) const;

  [[nodiscard]] std::vector<SlidingMinimum>& spans() { return spans_; }
  [[nodiscard]] std::vector<RunningMinimum>& progressions() { return progressions_; }

 private:
  void add_singles(Pile low, Pile high);

  MoveSet set_;  // Without the takes of the progressions below.
  Pile expanded_ = 0;
  std::pmr::vector<bool> has_residue_;  // Modulo the round, unless that is 0 or too large.
  std::pmr::vector<Pile> singles_;
  std::vector<SlidingMinimum> spans_;
  std::vector<RunningMinimum> progressions_;
};

}  // namespace stones::detail
