#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "runtime/meter.hpp"

namespace stones::detail {

/// The one rule by which a method is chosen for a pile, a bag or a count.
///
/// A method's score starts at its price divided by head_start, and grows by the steps that it
/// spends. The method with the lowest score has the next turn, and its allowance doubles with each.
/// So the work is within a small factor of the best method's, whichever that is.
class Race {
 public:
  /// An undecided method that has not used up its allowance has given up.
  enum class Result { answered, undecided, lacks_memory };

  /// `method` is the caller's number for it.
  void enter(std::size_t method, std::string_view name, Steps price, Steps first_allowance) {
    runners_.push_back({method, name, price / head_start, first_allowance});
  }

  [[nodiscard]] bool empty() const { return runners_.empty(); }

  /// Gives one turn of at most `most` steps, as run(method, allowance), which must keep to that.
  /// Returns whether it has answered.
  template <class Run>
  bool run_turn(Meter& meter, const Run& run, Steps most = max_u64) {
    const auto runner = std::min_element(runners_.begin(), runners_.end(),
                                         [](auto& a, auto& b) { return a.score < b.score; });
    // A turn may start afresh, so it goes at least half way to where the next method is due.
    Steps lead = max_u64;
    for (const Runner& other : runners_) {
      if (&other != &*runner) lead = std::min(lead, (other.score - runner->score) / 2);
    }
    const Steps allowance = std::min(most, std::max(runner->allowance, lead));
    const Meter::Booking booking(meter, runner->name);
    const Steps before = meter.steps();
    const Result result = run(runner->method, allowance);
    const Steps spent = meter.steps() - before;
    if (result == Result::answered) return true;
    if (result == Result::undecided && spent >= allowance) {
      runner->score = clamp_to_u64(Wide{runner->score} + spent);
      runner->allowance = clamp_to_u64(Wide{runner->allowance} * 2);
    } else if (result == Result::lacks_memory && runner->score != max_u64 && runners_.size() > 1) {
      runner->score = max_u64;  // Another may hold the memory, so it tries once more, at the end.
    } else {
      runners_.erase(runner);
    }
    return false;
  }

 private:
  struct Runner {
    std::size_t method;
    std::string_view name;
    Steps score;
    Steps allowance;
  };

  std::vector<Runner> runners_;
};

}  // namespace stones::detail
