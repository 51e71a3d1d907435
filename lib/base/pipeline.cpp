#include "pipeline.hpp"

#include <algorithm>
#include <cassert>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace stones::detail {
namespace {

using Compute = std::function<void(const Task&)>;
using Consume = std::function<bool(const Task&)>;

class Pipeline {
 public:
  Pipeline(PipelineShape shape, const Compute& compute)
      : shape_(shape), compute_(compute), slots_(shape.slots) {}

  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  ~Pipeline() {
    {
      const std::lock_guard lock(mutex_);
      abandoned_ = true;
    }
    changed_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  bool run(const Consume& deliver) {
    std::unique_lock lock(mutex_);
    start_helpers();
    while (delivered_ < shape_.tasks) {
      const Task task = make_task(delivered_, 0);
      if (slots_[task.slot].ready) {
        const std::exception_ptr error = std::exchange(slots_[task.slot], {}).error;
        lock.unlock();
        if (error) std::rethrow_exception(error);
        if (!deliver(task)) return false;
        lock.lock();
        ++delivered_;
        changed_.notify_all();
      } else {
        compute_or_wait(lock, 0);
      }
    }
    return true;
  }

 private:
  struct Slot {
    bool ready = false;
    std::exception_ptr error;
  };

  void start_helpers() {
    const std::size_t workers = std::min<std::size_t>(shape_.threads, shape_.tasks);
    try {
      for (unsigned worker = 1; worker < workers; ++worker) {
        helpers_.emplace_back([this, worker] {
          std::unique_lock lock(mutex_);
          while (!abandoned_ && claimed_ < shape_.tasks) compute_or_wait(lock, worker);
        });
      }
    } catch (const std::system_error&) {
      return;  // The threads that did start do all the work.
    }
  }

  void compute_or_wait(std::unique_lock<std::mutex>& lock, unsigned worker) {
    if (claimed_ == shape_.tasks || claimed_ - delivered_ == shape_.slots) {
      changed_.wait(lock);
      return;
    }
    const Task task = make_task(claimed_++, worker);
    lock.unlock();
    std::exception_ptr error;
    try {
      compute_(task);
    } catch (...) {
      error = std::current_exception();
    }
    lock.lock();
    slots_[task.slot] = {true, std::move(error)};
    changed_.notify_all();
  }

  [[nodiscard]] Task make_task(std::size_t index, unsigned worker) const {
    return {index, worker, index % shape_.slots, abandoned_};
  }

  PipelineShape shape_;
  const Compute& compute_;
  std::vector<Slot> slots_;
  std::vector<std::thread> helpers_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> abandoned_ = false;
  std::size_t claimed_ = 0;
  std::size_t delivered_ = 0;
};

}  // namespace

bool run_pipeline(PipelineShape shape, const Compute& compute, const Consume& deliver) {
  assert(shape.threads > 0 && (shape.slots > 0 || shape.tasks == 0));
  return Pipeline(shape, compute).run(deliver);
}

}  // namespace stones::detail
