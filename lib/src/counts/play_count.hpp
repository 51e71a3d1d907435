#pragma once

#include "choice/chooser.hpp"
#include "counts/count_cells.hpp"
#include "stones/solver.hpp"

namespace stones::detail {

/// Counts the plays of a possible pile by listing them, a length at a time. Where they turn out to
/// be many, it counts them by the states of the search, if those fit in memory. It gives one cell.
CountCells count_by_listing(Chooser& chooser, Match pile, bool ordered,
                            const Arithmetic& arithmetic);

/// Multiplies the one cell of `orders` by the ways to put so many equal takes among the earlier
/// ones, and adds them to those.
void mix_in(CountCells& orders, Count& earlier, Count times);

}  // namespace stones::detail
