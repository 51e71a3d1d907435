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
  PlayerTakes(MoveSet set, std::pmr::memory_resource* memory);

  /// What the takes up to `limit` cost for a cell, counted in single takes.
  static double estimate_cost(const MoveSet& set, Pile limit);

  /// Makes every take up to `limit` known.
  void expand_to(Pile limit);

  /// The takes from `low` to just below `end` that no minimum covers, ascending.
  [[nodiscard]] std::span<const Pile> singles(Pile low, Pile end) const;

  [[nodiscard]] std::vector<SlidingMinimum>& spans() { return spans_; }
  [[nodiscard]] std::vector<RunningMinimum>& progressions() { return progressions_; }

 private:
  MoveSet set_;  // Without the takes of the progressions below.
  Pile expanded_ = 0;
  std::pmr::vector<Pile> singles_;
  std::vector<SlidingMinimum> spans_;
  std::vector<RunningMinimum> progressions_;
};

}  // namespace stones::detail
