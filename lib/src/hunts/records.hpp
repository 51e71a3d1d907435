#pragma once

#include <functional>
#include <span>

#include "choice/chooser.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// Gets the next records, which it may change.
using VisitRecords = std::function<void(std::span<Match>)>;

/// As Solver::for_each_record_batch().
void find_records(Chooser& chooser, Pile first, Pile last, Meter& meter, const VisitRecords& visit);

}  // namespace stones::detail
