#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "arithmetic.hpp"
#include "on_exit.hpp"
#include "pipeline.hpp"
#include "runtime/tuning.hpp"
#include "stones/limits.hpp"

namespace stones::detail {

/// About how many steps the time limit allows, at 3.2 ns each. It only says what is out of reach.
inline double steps_in_time_limit(const Limits& limits) {
  return limits.time_limit ? std::min(limits.time_limit->count() / 3.2e-9, 1e18) : 1e18;
}

/// Adds the work to that of the same method in the list, or to the list's end.
void add_work(std::vector<MethodWork>& list, const MethodWork& work);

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

  /// While it lives, it alone is told how far a range has been dealt with.
  class Follower {
   public:
    explicit Follower(
        Job& job, std::function<void(Pile)> mark = [](Pile) {})
        : job_(job), outer_(std::exchange(job.mark_done_up_to, std::move(mark))) {}
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;
    ~Follower() { job_.mark_done_up_to = std::move(outer_); }

   private:
    Job& job_;
    std::function<void(Pile)> outer_;
  };

  explicit Job(const Limits& limits) : limits_(limits) {}

  std::function<void(Pile)> mark_done_up_to = [](Pile) {};

  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// Reports progress, and throws LimitError if the caller wants to stop.
  void consult_caller();

 private:
  static constexpr double unknown = -1;

  const Limits& limits_;
  std::mutex mutex_;
  std::atomic<double> share_done_ = unknown;
};

/// Counts one thread's work in steps, and now and then checks that it may go on. All choices among
/// methods go by these steps. The clock serves only the time limit.
class Meter {
 public:
  /// While it lives, the steps are put down to a method, but for those of an inner booking.
  class Booking {
   public:
    Booking(Meter& meter, std::string_view method) : meter_(meter), outer_(meter.book_to(method)) {}
    Booking(const Booking&) = delete;
    Booking& operator=(const Booking&) = delete;
    ~Booking() { meter_.book_to(outer_); }

   private:
    Meter& meter_;
    std::string_view outer_;
  };

  explicit Meter(Job& job) : job_(&job) { restart_clock(); }

  /// From now on, the work has the whole time limit again.
  void restart_clock() { start_ = std::chrono::steady_clock::now(); }

  /// A meter for a part of the work, with this one's clock and what is left of its allowance. It
  /// also ends the work once `abandoned` is set.
  [[nodiscard]] Meter fork(const std::atomic<bool>* abandoned = nullptr) const;

  /// Takes in the steps of a fork. The next tick checks them against the allowance.
  void join(Meter& forked);

  void tick(Steps steps = 1) {
    steps_ += steps;
    if (steps_ >= next_check_) check();
  }

  /// Says that the method that is booked has answered so many more piles.
  void count_piles(Count piles) { unbooked_.piles += piles; }

  /// Throws if the allowance is spent, the time is up or the work is no longer wanted.
  void check();

  /// The same, whatever the allowance.
  void check_limits();

  /// Calls work(), and ends it once it has taken `steps`. Returns whether it ran to its end.
  /// Allowances nest.
  template <class Work>
  bool within(Steps steps, const Work& work) {
    const Steps outer = last_allowed_step_;
    const Steps own = last_allowed_step_ = std::min(outer, clamp_to_u64(Wide{steps_} + steps));
    next_check_ = std::min(next_check_, own);
    const OnExit restore([&] { last_allowed_step_ = outer; });
    try {
      work();
      return true;
    } catch (const AllowanceSpent&) {
      if (steps_ < own || steps_ >= outer) throw;  // It was another's allowance.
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

  [[nodiscard]] Steps steps() const { return steps_; }
  [[nodiscard]] Steps steps_allowed() const { return subtract_to_zero(last_allowed_step_, steps_); }
  [[nodiscard]] Job& job() const { return *job_; }

  /// What each method has done so far.
  [[nodiscard]] const std::vector<MethodWork>& work();

 private:
  struct AllowanceSpent {};  // It unwinds the work from however deep it is, as far as within().

  /// A fifth of a millisecond: reading the clock then costs nothing, and no delay shows.
  static constexpr Steps steps_between_checks = 1 << 16;

  /// Returns the method that was booked until now.
  std::string_view book_to(std::string_view method);

  Job* job_;
  std::chrono::steady_clock::time_point start_;
  const std::atomic<bool>* abandoned_ = nullptr;
  Steps steps_ = 0;
  Steps next_check_ = steps_between_checks;
  Steps last_allowed_step_ = max_u64;
  std::vector<MethodWork> work_;
  MethodWork unbooked_;  // The present method, its piles, and the step at which it began.
};

/// run_pipeline() for metered work. Each task has a fork of the meter, which is joined just before
/// the task is delivered. So the steps add up in the same order on any number of threads, and those
/// of tasks that are never delivered do not count.
bool run_tasks(PipelineShape shape, Meter& meter,
               const std::function<void(const Task&, Meter&)>& compute,
               const std::function<bool(const Task&)>& deliver);

}  // namespace stones::detail
