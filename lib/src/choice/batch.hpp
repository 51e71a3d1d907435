#pragma once

#include <span>

#include "choice/chooser.hpp"

namespace stones::detail {

/// Piles that are answered in order. Helpers search ahead; the calling thread owns the tables.
struct Batch {
  std::span<const Pile> piles;
  std::size_t mover;
  const VisitAnswer& visit;

  /// A batch within a range soon ends once this is set. In any other, each pile has the whole time
  /// limit to itself.
  const bool* is_stopped = nullptr;
};

void answer_batch(Chooser& chooser, Batch batch, Meter& meter);

}  // namespace stones::detail
