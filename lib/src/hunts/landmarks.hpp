#pragma once

#include "choice/chooser.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// As Solver::find(). With no `last`, it asks about all piles from `first` on, and those up to
/// `largest` can be told; `first` may be just above that.
Sighting find_landmark(Chooser& chooser, Landmark what, Pile first, std::optional<Pile> last,
                       Pile largest, Meter& meter);

/// Throws the LimitError for a landmark above 2^64-1.
[[noreturn]] void reject_size();

}  // namespace stones::detail
