#pragma once

#include <string>

#include "choice/answerer.hpp"

namespace stones::detail {

/// Where a landmark is looked for.
struct Scope {
  /// The sighting of that pile. Throws LimitError if an open scope has it above its last.
  [[nodiscard]] Sighting sighting_of(Wide pile) const;

  Pile first;  ///< In an open scope, it may be just above the last.
  Pile last;
  bool
      is_open;  ///< Whether the piles go on beyond the last, which is the largest that can be told.
};

/// As Solver::find(), but for where greedy fails.
Sighting find_landmark(Answerer& answerer, Landmark what, Scope scope, Meter& meter);

/// The first wanted pile of first..last, by a hunt; and the last, by a scan from the top.
std::optional<Pile> first_wanted(Answerer& answerer, Wanted wanted, Pile first, Pile last,
                                 Meter& meter);
std::optional<Pile> last_wanted(Answerer& answerer, Wanted wanted, Pile first, Pile last,
                                Meter& meter);

/// Throw the LimitError for a landmark above 2^64-1, and for one that may be.
[[noreturn]] void reject_size();
[[noreturn]] void reject_unknown(const std::string& what_holds);

}  // namespace stones::detail
