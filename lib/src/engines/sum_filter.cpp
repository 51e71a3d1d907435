#include "engines/sum_filter.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "stones/errors.hpp"

namespace stones::detail {
namespace {

constexpr double bits_per_sum = 12;
constexpr double steps_per_sum = 3;
constexpr std::uint64_t most_bytes = 4
                                     << 20;  // Beyond the caches, probes cost more than they save.
constexpr Count deepest = 12;

}  // namespace

SumFilter::SumFilter(std::vector<Pile> takes, Pile slack, CacheAllowance allowance)
    : takes_(std::move(takes)),
      bucket_shift_(static_cast<unsigned>(std::bit_width(slack))),
      max_bytes_(std::bit_floor(std::min<std::uint64_t>(allowance.bytes, most_bytes))),
      words_(allowance.budget) {
  std::sort(takes_.begin(), takes_.end());
  takes_.erase(std::unique(takes_.begin(), takes_.end()), takes_.end());
}

void SumFilter::prepare(Pile pile, std::uint64_t steps_spent, Meter& meter) {
  credit_ += steps_spent;
  while (usable_takes_ < takes_.size() && takes_[usable_takes_] <= pile) {
    ++usable_takes_;
    unknown_from_ = 0;
  }

  Count depth = 0;
  double sums = 1;  // The multisets of at most `depth` takes.
  for (; depth < deepest; ++depth) {
    const double more =
        sums * static_cast<double>(usable_takes_ + depth + 1) / static_cast<double>(depth + 1);
    const bool fits = more * bits_per_sum / 8 <= static_cast<double>(max_bytes_);
    if (!fits || more * steps_per_sum > static_cast<double>(credit_)) break;
    sums = more;
  }
  if (depth >= std::max<Count>(unknown_from_, 2)) build(depth, sums, meter);
}

void SumFilter::build(Count depth, double sums, Meter& meter) {
  const auto bits = std::bit_ceil(static_cast<std::uint64_t>(sums * bits_per_sum) + 64);
  unknown_from_ = 0;
  credit_ -= static_cast<std::uint64_t>(sums * steps_per_sum);
  words_.clear();
  words_.shrink_to_fit();
  try {
    words_.resize(bits / 64);
  } catch (const LimitError&) {
    max_bytes_ = bits / 16;
    return;
  }
  hash_shift_ = 64 - static_cast<unsigned>(std::countr_zero(bits));
  insert_sums(0, usable_takes_, depth, meter);
  unknown_from_ = depth + 1;
}

void SumFilter::insert_sums(Pile sum, std::size_t takes, Count moves, Meter& meter) {
  // The slack is under a bucket, so it reaches into the next one at most.
  for (Pile ahead = 0; ahead <= (bucket_shift_ > 0 ? 1U : 0U); ++ahead) {
    const std::uint64_t bit = bit_of((sum >> bucket_shift_) + ahead);
    words_[bit / 64] |= std::uint64_t{1} << bit % 64;
  }
  if (moves == 0) return;
  meter.tick(takes);
  for (std::size_t index = 0; index < takes && takes_[index] <= max_u64 - sum; ++index) {
    insert_sums(sum + takes_[index], index + 1, moves - 1, meter);
  }
}

}  // namespace stones::detail
