#pragma once

#include "bags/method.hpp"

namespace stones::detail {

/// Whether `one` has less weight for its size than `other`. Both takes are positive.
inline bool is_better_buy(const Item& one, const Item& other) {
  return one.weight * other.take < other.weight * one.take;
}

/// The table of all the items; null if their weights are too large.
std::unique_ptr<BagTable> make_whole_table(const BagProblem& problem);

}  // namespace stones::detail
