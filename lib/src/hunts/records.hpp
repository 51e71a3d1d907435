#pragma once

#include "choice/chooser.hpp"

namespace stones::detail {

/// As Solver::for_each_record().
void find_records(Chooser& chooser, Pile first, Pile last, Meter& meter,
                  const std::function<void(Pile, Count)>& visit);

}  // namespace stones::detail
