#include "runtime/memory_budget.hpp"

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include "stones/errors.hpp"

namespace stones::detail {
namespace {

/// Set aside for what a thread holds outside the budget: its stack, and its searches' fixed tables.
/// A thread runs only if it has so much memory in all, which leaves most to the budget.
constexpr std::uint64_t uncounted_per_thread = 2 << 20;
constexpr std::uint64_t memory_per_thread = 8 << 20;

void advise_kernel([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
  const auto advise = [&](std::size_t page, int advice) {
    if (std::align(page, page, block, bytes) == nullptr) return false;
    madvise(block, bytes / page * page, advice);
    return true;
  };
  // Filters and caches are read at random, which with small pages is mostly address translation.
  if (advise(2 << 20, MADV_HUGEPAGE)) return;
#if defined(MADV_POPULATE_WRITE)
  // One call for all pages is quicker than a fault for each.
  if (bytes >= 64 << 10) advise(4096, MADV_POPULATE_WRITE);
#endif
#endif
}

/// What a block costs with the allocator's header and rounding, which counts for a map's nodes.
std::size_t with_overhead(std::size_t bytes) { return (bytes + 8 + 15) / 16 * 16; }

}  // namespace

unsigned affordable_threads(const Limits& limits) {
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(limits.max_memory / memory_per_thread, 1, limits.threads));
}

std::uint64_t countable_memory(const Limits& limits) {
  return limits.max_memory - (affordable_threads(limits) - 1) * uncounted_per_thread;
}

void MemoryBudget::charge(std::uint64_t bytes) {
  std::uint64_t used = used_;
  do {
    if (bytes > limit_ - used) {
      throw LimitError(LimitError::Cause::memory, "the work needs more memory than the limit");
    }
  } while (!used_.compare_exchange_weak(used, used + bytes));
  std::uint64_t peak = peak_;
  while (peak < used + bytes && !peak_.compare_exchange_weak(peak, used + bytes)) continue;
}

void* MemoryBudget::do_allocate(std::size_t bytes, std::size_t alignment) {
  charge(with_overhead(bytes));
  try {
    void* const block = std::pmr::new_delete_resource()->allocate(bytes, alignment);
    advise_kernel(block, bytes);
    return block;
  } catch (...) {
    refund(with_overhead(bytes));
    throw;
  }
}

void MemoryBudget::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  refund(with_overhead(bytes));
}

GrowingBuffer::~GrowingBuffer() {
  std::free(data_);
  budget_.refund(size_);
}

void GrowingBuffer::grow_to(std::size_t bytes) {
  if (bytes <= size_) return;
  budget_.charge(bytes - size_);
  void* const grown = std::realloc(data_, bytes);
  if (grown == nullptr) {
    budget_.refund(bytes - size_);
    throw std::bad_alloc();
  }
  data_ = grown;
  size_ = bytes;
}

}  // namespace stones::detail
