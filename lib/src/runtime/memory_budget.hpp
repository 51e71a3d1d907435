#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>

#include "stones/errors.hpp"
#include "stones/limits.hpp"

namespace stones::detail {

/// Counts what a solver's containers hold, and throws LimitError rather than pass the limit.
/// Safe to use from several threads.
class MemoryBudget final : public std::pmr::memory_resource {
 public:
  explicit MemoryBudget(std::uint64_t limit) : limit_(limit) {}

  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  [[nodiscard]] std::uint64_t available() const { return limit_ - used_; }
  [[nodiscard]] std::uint64_t peak() const { return peak_; }

  void charge(std::uint64_t bytes);
  void refund(std::uint64_t bytes) { used_ -= bytes; }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::uint64_t limit_;
  std::atomic<std::uint64_t> used_ = 0;
  std::atomic<std::uint64_t> peak_ = 0;
};

/// How many threads the limits have memory for.
unsigned affordable_threads(const Limits& limits);

/// The memory limit, less what the threads besides the caller's hold outside any budget.
std::uint64_t countable_memory(const Limits& limits);

/// Calls work(), and returns false if the memory limit ended it. Any other error passes.
template <class Work>
bool fits_in_memory(const Work& work) {
  try {
    work();
    return true;
  } catch (const LimitError& error) {
    if (error.cause() != LimitError::Cause::memory) throw;
    return false;
  }
}

/// The memory that one search may use for caches. Caches only save time, so a search that cannot
/// get more goes on with what it has.
struct CacheAllowance {
  MemoryBudget* budget;
  std::uint64_t bytes;
};

/// Uninitialised bytes that grow by realloc, which remaps a large block where a vector would hold
/// two copies of it.
class GrowingBuffer {
 public:
  explicit GrowingBuffer(MemoryBudget& budget) : budget_(budget) {}
  GrowingBuffer(const GrowingBuffer&) = delete;
  GrowingBuffer& operator=(const GrowingBuffer&) = delete;
  ~GrowingBuffer();

  void grow_to(std::size_t bytes);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] void* data() const { return data_; }

 private:
  MemoryBudget& budget_;
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace stones::detail
