#pragma once

#include <span>

#include "solver/chooser.hpp"

namespace stones::detail {

/// The answer for a pile that the caller named, so that an error says what is within reach.
Answer answer_pile(Chooser& chooser, Pile pile, Meter& meter);

/// Visits each pile in order; each has the time limit to itself. Helpers search ahead, while the
/// calling thread owns the tables.
void answer_batch(Chooser& chooser, std::span<const Pile> piles, Job& job,
                  const VisitAnswer& visit);

/// Visits first..last in blocks, and chooses the engine afresh for each stretch.
void answer_range(Chooser& chooser, Pile first, Pile last, Meter& meter, const VisitBlock& visit);

}  // namespace stones::detail
