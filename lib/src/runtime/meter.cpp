#include "runtime/meter.hpp"

#include <algorithm>
#include <exception>
#include <utility>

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

void add_work(std::vector<MethodWork>& list, const MethodWork& work) {
  if (work.method.empty() || (work.piles == 0 && work.steps == 0)) return;
  auto known = std::find_if(list.begin(), list.end(),
                            [&](const MethodWork& one) { return one.method == work.method; });
  if (known == list.end()) return list.push_back(work);
  known->piles += work.piles;
  known->steps += work.steps;
}

Meter Meter::fork(const std::atomic<bool>* abandoned) const {
  Meter forked(*job_);
  forked.start_ = start_;
  forked.abandoned_ = abandoned != nullptr ? abandoned : abandoned_;
  forked.last_allowed_step_ = steps_allowed();
  forked.next_check_ = std::min(steps_between_checks, steps_allowed());
  forked.unbooked_.method = unbooked_.method;
  return forked;
}

void Meter::join(Meter& forked) {
  for (const MethodWork& done : forked.work()) add_work(work_, done);
  steps_ += forked.steps_;
  unbooked_.steps += forked.steps_;
}

const std::vector<MethodWork>& Meter::work() {
  book_to(unbooked_.method);
  return work_;
}

std::string_view Meter::book_to(std::string_view method) {
  add_work(work_, {unbooked_.method, unbooked_.piles, steps_ - unbooked_.steps});
  return std::exchange(unbooked_, {method, 0, steps_}).method;
}

void Meter::check() {
  if (steps_ >= last_allowed_step_) throw AllowanceSpent{};
  next_check_ = std::min(steps_ + steps_between_checks, last_allowed_step_);
  check_limits();
}

void Meter::check_limits() {
  if (abandoned_ != nullptr && *abandoned_) cancel();
  const auto& time_limit = job_->limits().time_limit;
  if (time_limit && std::chrono::steady_clock::now() - start_ > *time_limit) {
    throw LimitError(LimitError::Cause::time, "the time limit ran out");
  }
  job_->consult_caller();
}

bool run_tasks(PipelineShape shape, Meter& meter,
               const std::function<void(const Task&, Meter&)>& compute,
               const std::function<bool(const Task&)>& deliver) {
  const Meter origin = meter.fork();  // The helpers must not read a meter that is running.
  std::vector<std::pair<Meter, std::exception_ptr>> forks(shape.slots, {origin, nullptr});
  const auto compute_on_fork = [&](const Task& task) {
    Meter own = origin.fork(&task.abandoned);
    try {
      compute(task, own);
    } catch (...) {
      forks[task.slot].second = std::current_exception();
    }
    forks[task.slot].first = std::move(own);
  };
  return run_pipeline(shape, compute_on_fork, [&](const Task& task) {
    meter.join(forks[task.slot].first);
    if (forks[task.slot].second) std::rethrow_exception(forks[task.slot].second);
    if (!deliver(task)) return false;
    if (task.index + 1 < shape.tasks) meter.tick(0);
    return true;
  });
}

}  // namespace stones::detail
