#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>

#include "arithmetic.hpp"
#include "on_exit.hpp"
#include "runtime/tuning.hpp"
#include "stones/limits.hpp"

namespace stones::detail {

inline double steps_in(std::chrono::duration<double> time) {
  return time.count() / tuning::seconds_per_step;
}

/// One call to the solver: its progress, and its link to the caller's callbacks.
class Job {
 public:
  /// A piece of work of known size. The outermost one is what the caller hears about.
  class Stage {
   public:
    Stage(Job& job, double size);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    void advance(double amount);

   private:
    Job* job_;  // Null unless this is the outermost.
    double size_;
    double done_ = 0;
  };

  /// `next_pile` is where the caller may read how far a range has got.
  explicit Job(const Limits& limits, std::atomic<Pile>* next_pile = nullptr)
      : limits_(limits), next_pile_(next_pile) {}

  /// Says that a range has been dealt with up to `pile`.
  void reach(Pile pile) {
    if (next_pile_ != nullptr) *next_pile_ = std::min(pile, max_u64 - 1) + 1;
  }

  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// Reports progress, and throws LimitError if the caller wants to stop.
  void consult_caller();

 private:
  static constexpr double unknown = -1;

  const Limits& limits_;
  std::atomic<Pile>* next_pile_;
  std::mutex mutex_;
  std::atomic<double> share_done_ = unknown;
};

/// Counts one thread's work in steps, and now and then checks that it may go on.
class Meter {
 public:
  /// Starts the clock of the job's time limit.
  explicit Meter(Job& job) : job_(&job), start_(Clock::now()) {}

  /// A meter on the same clock for another thread, which also ends when `abandoned` is set.
  [[nodiscard]] Meter fork(const std::atomic<bool>& abandoned) const;

  void tick(Steps steps = 1) {
    steps_ += steps;
    if (steps_ >= next_check_) check();
  }

  /// Throws if the time is up or the work is no longer wanted.
  void check();

  /// Calls work(), and ends it once it has taken `steps`. Returns whether it ran to its end.
  /// Allowances nest.
  template <class Work>
  bool within(Steps steps, const Work& work) {
    const Steps outer = last_allowed_step_;
    last_allowed_step_ = std::min(outer, clamp_to_u64(Wide{steps_} + steps));
    next_check_ = std::min(next_check_, last_allowed_step_);
    const OnExit restore([&] { last_allowed_step_ = outer; });
    try {
      work();
      return true;
    } catch (const AllowanceSpent&) {
      if (steps_ >= outer) throw;
      return false;
    }
  }

  [[nodiscard]] Steps steps() const { return steps_; }
  [[nodiscard]] Steps steps_allowed() const { return subtract_to_zero(last_allowed_step_, steps_); }
  [[nodiscard]] Job& job() const { return *job_; }

 private:
  using Clock = std::chrono::steady_clock;
  struct AllowanceSpent {};

  Meter(Job& job, Clock::time_point start, const std::atomic<bool>& abandoned)
      : job_(&job), start_(start), abandoned_(&abandoned) {}

  Job* job_;
  Clock::time_point start_;
  const std::atomic<bool>* abandoned_ = nullptr;
  Steps steps_ = 0;
  Steps next_check_ = tuning::steps_between_checks;
  Steps last_allowed_step_ = max_u64;
};

}  // namespace stones::detail
