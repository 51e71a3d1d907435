#pragma once

#include "solver/chooser.hpp"
#include "stones/solver.hpp"

// Solver's questions about all the piles of a range.
namespace stones::detail {

Sighting find_landmark(Chooser& chooser, Landmark what, Pile first, std::optional<Pile> last,
                       Meter& meter);

void find_records(Chooser& chooser, Pile first, Pile last, Meter& meter,
                  const std::function<void(Pile, Count)>& visit);

}  // namespace stones::detail
