#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "arithmetic.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/tuning.hpp"

namespace stones::detail {

/// A larger cache costs more in misses than it saves.
inline constexpr std::uint64_t largest_state_cache = 64 << 20;

/// Remembers one number for each state of a search. Keys are exact, but a new state may push out
/// an old one. It grows as it is used, within its allowance.
class StateCache {
 public:
  struct Key {
    std::uint64_t amount;
    std::uint64_t context;
    friend bool operator==(Key, Key) = default;
  };

  explicit StateCache(CacheAllowance allowance)
      : max_entries_(std::min<std::uint64_t>(allowance.bytes, largest_state_cache) / 2 /
                     sizeof(Entry)),
        entries_(allowance.budget) {}

  /// The number last stored for `key`, or 0.
  [[nodiscard]] std::uint64_t recall(Key key) const {
    if (entries_.empty()) return 0;
    const Entry& entry = entries_[index_of(key)];
    return entry.key == key ? entry.value : 0;
  }

  void remember(Key key, std::uint64_t value) {
    if (++writes_ > entries_.size()) grow();
    if (!entries_.empty()) entries_[index_of(key)] = {key, value};
  }

  /// The larger it is, the more of its uses miss the processor's caches.
  [[nodiscard]] Steps steps_per_use() const { return 2 + (entries_.size() >> 15); }

  /// Says that what is stored is of no more use, and so no reason to grow.
  void mark_stale() { writes_ = 0; }

 private:
  struct Entry {
    Key key;
    std::uint64_t value;
  };

  [[nodiscard]] std::size_t index_of(Key key) const {
    return scramble(key.amount ^ scramble(key.context)) >> hash_shift_;
  }

  void grow() {
    writes_ = 0;
    const std::size_t size = std::max<std::size_t>(entries_.size() * 4, 256);
    if (size > max_entries_) return;
    const bool fits = fits_in_memory([&] {
      std::pmr::vector<Entry> old(size, entries_.get_allocator());
      entries_.swap(old);
      hash_shift_ = 64 - static_cast<unsigned>(std::countr_zero(size));
      for (const Entry& entry : old) entries_[index_of(entry.key)] = entry;
    });
    if (!fits) max_entries_ = 0;
  }

  std::uint64_t max_entries_;
  std::pmr::vector<Entry> entries_;
  unsigned hash_shift_ = 0;
  std::uint64_t writes_ = 0;
};

}  // namespace stones::detail
