#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace stones::detail {

/// One task of a pipeline, with the scratch space that is its own.
struct Task {
  std::size_t index;
  unsigned worker;   ///< Below `threads`; 0 is the calling thread.
  std::size_t slot;  ///< Below `slots`; reserved for this task until it has been delivered.
  const std::atomic<bool>& abandoned;  ///< Set when the result is no longer wanted.
};

struct PipelineShape {
  std::size_t tasks;
  unsigned threads;
  std::size_t slots;  ///< How many results may wait for delivery; at least 1.
};

/// Computes tasks on several threads, and delivers them in order on the calling one, for as long as
/// `deliver` returns true; returns whether it always did. The first exception, in task order, is
/// rethrown once all before it are delivered and the threads have ended. If the system refuses a
/// thread, fewer do the work.
bool run_pipeline(PipelineShape shape, const std::function<void(const Task&)>& compute,
                  const std::function<bool(const Task&)>& deliver);

}  // namespace stones::detail
