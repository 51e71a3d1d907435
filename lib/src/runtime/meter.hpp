#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>

#include "arithmetic.hpp"
#include "on_exit.hpp"
#include "runtime/tuning.hpp"
#include "stones/limits.hpp"

namespace stones::detail {

using Clock = std::chrono::steady_clock;

inline double steps_in(std::chrono::duration<double> time) {
  return time.count() / tuning::seconds_per_step;
}

inline double steps_since(Clock::time_point start) { return steps_in(Clock::now() - start); }

inline Clock::duration time_for(double steps) {
  return std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(std::min(steps, 1e17) * tuning::seconds_per_step));
}

/// One call to the solver: its progress, and its link to the caller's callbacks.
class Job {
 public:
  /// A piece of work of known size. The outermost one is what the caller hears about.
  class Stage {
   public:
    Stage(Job& job, double size, bool is_told = true);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    void advance(double amount);

   private:
    Job* job_;  // Null unless this is the outermost.
    double size_;
    double done_ = 0;
  };

  /// `next_pile` is where the caller may read how far a range has got. The work counts piles in a
  /// `unit` of the caller's stones.
  explicit Job(const Limits& limits, std::atomic<Pile>* next_pile = nullptr, Pile unit = 1)
      : limits_(limits), next_pile_(next_pile), unit_(unit) {}

  /// Says that a range has been dealt with up to `pile`.
  void mark_done_up_to(Pile pile) {
    if (next_pile_ != nullptr) *next_pile_ = std::min(pile * unit_, max_u64 - 1) + 1;
  }

  [[nodiscard]] Pile unit() const { return unit_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// The clock for the turns of engines. The time limit goes by the real one.
  [[nodiscard]] Clock::time_point now() const { return Clock::now() - set_back_.load(); }
  void set_clock_back_to(Clock::time_point time) { set_back_ = Clock::now() - time; }

  /// Reports progress, and throws LimitError if the caller wants to stop.
  void consult_caller();

 private:
  static constexpr double unknown = -1;

  const Limits& limits_;
  std::atomic<Pile>* next_pile_;
  Pile unit_;
  std::mutex mutex_;
  std::atomic<double> share_done_ = unknown;
  std::atomic<Clock::duration> set_back_{Clock::duration::zero()};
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

  /// The same, whatever the allowance.
  void check_limits();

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

  /// Returns work(), or nothing if the allowance ends it. To assign a result within the work is not
  /// safe: GCC 12 drops the variable's earlier value even if the call throws.
  template <class Work>
  auto result_within(Steps steps, const Work& work) {
    std::optional<decltype(work())> result;
    within(steps, [&] { result.emplace(work()); });
    return result;
  }

  /// As within(), but by the job's clock, so that it also binds the meters that work() forks.
  template <class Work>
  bool within_time(Clock::duration time, const Work& work) {
    const Clock::time_point outer =
        std::exchange(deadline_, std::min(deadline_, job_->now() + time));
    const OnExit restore([&] { deadline_ = outer; });
    try {
      work();
      return true;
    } catch (const DeadlinePassed&) {
      if (job_->now() > outer) throw;
      return false;
    }
  }

  /// Returns work(), which no within_time() around it may end, or count against its time.
  template <class Work>
  auto off_the_clock(const Work& work) {
    const Clock::time_point outer = std::exchange(deadline_, Clock::time_point::max());
    const OnExit restore([&, start = job_->now()] {
      deadline_ = outer;
      job_->set_clock_back_to(start);
    });
    return work();
  }

  [[nodiscard]] Steps steps() const { return steps_; }
  [[nodiscard]] Steps steps_allowed() const { return subtract_to_zero(last_allowed_step_, steps_); }
  [[nodiscard]] double steps_to_deadline() const { return steps_in(deadline_ - job_->now()); }
  [[nodiscard]] Job& job() const { return *job_; }

 private:
  // These unwind the work from however deep it is. Neither leaves within() or within_time().
  struct AllowanceSpent {};
  struct DeadlinePassed {};

  Job* job_;
  Clock::time_point start_;
  Clock::time_point deadline_ = Clock::time_point::max();
  const std::atomic<bool>* abandoned_ = nullptr;
  Steps steps_ = 0;
  Steps next_check_ = tuning::steps_between_checks;
  Steps last_allowed_step_ = max_u64;
};

}  // namespace stones::detail
