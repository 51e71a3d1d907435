#pragma once

#include "format/format.hpp"
#include "output/output.hpp"
#include "settings/rules.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// Writes the step of the recurrence for a pile that needs `moves` moves: each first take, what it
/// leaves, the fewest moves from there, and whether it is best.
void write_openings(Output& output, const Rules& rules, Format format, Solver& solver, Pile pile,
                    Count moves);

}  // namespace stones::app
