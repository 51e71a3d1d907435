#pragma once

#include <functional>
#include <span>

#include "choice/chooser.hpp"

namespace stones::detail {

/// Piles that are answered in order. Helpers search ahead, while the calling thread owns the
/// tables.
struct Batch {
  std::span<const Pile> piles;
  std::size_t mover;
  std::function<Meter()> start_meter;  ///< Gives the meter for one pile.
  const VisitAnswer& visit;
  const bool* is_stopped = nullptr;  ///< Once this is set, the batch soon ends.
};

void answer_batch(Chooser& chooser, Batch batch);

}  // namespace stones::detail
