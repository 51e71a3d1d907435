#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "arithmetic.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Meets a search in the middle. Most branches die with a few moves left and much to take; this
/// one-hash Bloom filter of every sum of a few takes ends them at once. It never errs towards
/// "no". It deepens as the search's work pays for it.
class SumFilter {
 public:
  /// With `slack`, it answers for any amount from sum to sum + slack.
  SumFilter(std::vector<Pile> takes, Pile slack, CacheAllowance allowance);

  /// Call before each search of a pile, with the steps that the last one took.
  void prepare(Pile pile, std::uint64_t steps_spent, Meter& meter);

  /// The fewest moves for which may_take() always says yes.
  [[nodiscard]] Count unknown_from() const { return unknown_from_; }

  /// False only if `moves` moves or fewer cannot take `amount`.
  [[nodiscard]] bool may_take(Pile amount, Count moves) const {
    if (moves >= unknown_from_) return true;
    const std::uint64_t bit = bit_of(amount >> bucket_shift_);
    return (words_[bit / 64] >> bit % 64 & 1) != 0;
  }

 private:
  [[nodiscard]] std::uint64_t bit_of(Pile bucket) const {
    return bucket * 0x9E3779B97F4A7C15 >> hash_shift_;
  }
  void build(Count depth, double sums, Meter& meter);
  void insert_sums(Pile sum, std::size_t takes, Count moves, Meter& meter);

  std::vector<Pile> takes_;  // Ascending.
  unsigned bucket_shift_;
  std::uint64_t max_bytes_;
  std::pmr::vector<std::uint64_t> words_;
  unsigned hash_shift_ = 0;
  Count unknown_from_ = 0;
  std::size_t usable_takes_ = 0;
  std::uint64_t credit_ = 0;
};

}  // namespace stones::detail
