#include "runtime/meter.hpp"

#include <algorithm>

#include "stones/errors.hpp"

namespace stones::detail {
namespace {

[[noreturn]] void cancel() { throw LimitError(LimitError::Cause::cancelled, "interrupted"); }

}  // namespace

Job::Stage::Stage(Job& job, double size, bool is_told)
    : job_(is_told && job.share_done_ == unknown ? &job : nullptr), size_(size) {
  advance(0);
}

Job::Stage::~Stage() {
  if (job_ != nullptr) job_->share_done_ = unknown;
}

void Job::Stage::advance(double amount) {
  done_ += amount;
  if (job_ != nullptr) job_->share_done_ = std::min(done_ / size_, 1.0);
}

void Job::consult_caller() {
  const std::lock_guard lock(mutex_);
  const double share = share_done_;
  if (limits_.on_progress) {
    limits_.on_progress(share == unknown ? std::nullopt : std::optional(share));
  }
  if (limits_.should_stop && limits_.should_stop()) cancel();
}

Meter Meter::fork(const std::atomic<bool>& abandoned) const {
  Meter forked(*job_);
  forked.start_ = start_;
  forked.deadline_ = deadline_;
  forked.abandoned_ = &abandoned;
  return forked;
}

void Meter::check() {
  if (steps_ >= last_allowed_step_) throw AllowanceSpent{};
  next_check_ = std::min(steps_ + tuning::steps_between_checks, last_allowed_step_);
  check_limits();
}

void Meter::check_limits() {
  if (abandoned_ != nullptr && *abandoned_) cancel();
  const auto& time_limit = job_->limits().time_limit;
  if (time_limit && Clock::now() - start_ > *time_limit) {
    throw LimitError(LimitError::Cause::time, "the time limit ran out");
  }
  job_->consult_caller();
  if (deadline_ != Clock::time_point::max() && job_->now() > deadline_) throw DeadlinePassed{};
}

}  // namespace stones::detail
