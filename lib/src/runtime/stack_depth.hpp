#pragma once

#include <cstddef>
#include <future>

#include "on_exit.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/tuning.hpp"

namespace stones::detail {

/// Lets a recursion go as deep as the memory limit allows. Every few hundred levels it goes on in a
/// new thread, for the sake of that thread's empty stack, while this one waits.
class StackDepth {
 public:
  explicit StackDepth(MemoryBudget& budget) : budget_(budget) {}

  /// Returns work(), as one more level.
  template <class Work>
  bool deeper(const Work& work) {
    ++depth_;
    const OnExit rise([&] { --depth_; });
    return depth_ % tuning::levels_per_stack != 0 ? work() : on_new_stack(work);
  }

 private:
  [[gnu::noinline]] bool on_new_stack(const std::function<bool()>& work) {
    budget_.charge(tuning::bytes_per_stack);
    const OnExit refund([&] { budget_.refund(tuning::bytes_per_stack); });
    return std::async(std::launch::async, work).get();
  }

  MemoryBudget& budget_;
  std::size_t depth_ = 0;
};

}  // namespace stones::detail
