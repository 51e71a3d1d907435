#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>

#include "stones/limits.hpp"
#include "support/arithmetic.hpp"

namespace stones::detail {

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

  explicit Job(const Limits& limits) : limits_(limits) {}

  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// Reports progress, and throws LimitError if the caller wants to stop.
  void consult_caller();

 private:
  static constexpr double unknown = -1;

  const Limits& limits_;
  std::mutex mutex_;
  std::atomic<double> share_done_ = unknown;
};

/// Counts one thread's work in steps of about 5 ns, and now and then checks that it may go on.
class Watch {
 public:
  /// Thrown when the steps granted by allow() are used up.
  struct AllowanceSpent {};

  /// Starts the clock of the job's time limit.
  explicit Watch(Job& job) : job_(&job), start_(Clock::now()) {}

  /// A watch on the same clock for another thread, which also ends when `abandoned` is set.
  [[nodiscard]] Watch fork(const std::atomic<bool>& abandoned) const;

  void tick(std::uint64_t steps = 1) {
    steps_ += steps;
    if (steps_ >= next_check_) check();
  }

  /// Throws if the time is up or the work is no longer wanted.
  void check();

  /// Grants this many more steps; std::nullopt grants any number.
  void allow(std::optional<std::uint64_t> steps);

  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] Job& job() const { return *job_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t steps_between_checks = 1 << 16;

  Watch(Job& job, Clock::time_point start, const std::atomic<bool>& abandoned)
      : job_(&job), start_(start), abandoned_(&abandoned) {}

  Job* job_;
  Clock::time_point start_;
  const std::atomic<bool>* abandoned_ = nullptr;
  std::uint64_t steps_ = 0;
  std::uint64_t next_check_ = steps_between_checks;
  std::uint64_t last_allowed_step_ = max_u64;
};

}  // namespace stones::detail
