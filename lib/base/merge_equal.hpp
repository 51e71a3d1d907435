#pragma once

#include <algorithm>
#include <cstddef>

#include "arithmetic.hpp"

namespace stones::detail {

/// Sorts by key(value), and folds each run of equal keys into its first by merge(first, other).
template <class Values, class Key, class Merge>
void merge_equal(Values& values, const Key& key, const Merge& merge) {
  std::sort(values.begin(), values.end(), [&](auto& a, auto& b) { return key(a) < key(b); });
  std::size_t kept = 0;
  for (const auto& value : values) {
    if (kept > 0 && key(values[kept - 1]) == key(value)) {
      merge(values[kept - 1], value);
    } else {
      values[kept++] = value;
    }
  }
  values.resize(kept);
}

/// Leaves one run for each take, ascending. Their times add up, as far as 2^64-1.
template <class Runs>
void add_up_runs(Runs& runs) {
  merge_equal(
      runs, [](const auto& run) { return run.take; },
      [](auto& sum, const auto& run) { sum.times = clamp_to_u64(Wide{sum.times} + run.times); });
}

}  // namespace stones::detail
