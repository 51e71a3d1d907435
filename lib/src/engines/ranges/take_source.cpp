#include "engines/ranges/take_source.hpp"

#include <algorithm>
#include <cmath>

#include "engines/ranges/bits.hpp"
#include "rules/terms.hpp"

namespace stones::detail {

TakeSource::TakeSource(const MoveSet& set, Pile limit, std::pmr::memory_resource* memory,
                       Meter& meter)
    : listed_(memory),
      largest_(set.largest_up_to(limit).value_or(0)),
      smallest_(largest_ == 0 ? max_u64 : smallest_from(set, 1).value_or(max_u64)) {
  for (const Span& span : spans_up_to(set, largest_)) {
    const Pile high = std::min(span.high, largest_);
    if (high - span.low >= long_span) runs_.push_back({span.low, high, 1});
    for (Pile take = span.low; high - span.low < long_span && take <= high; ++take) {
      listed_.push_back(take);
    }
  }
  for (const SuppliedFamily& dense : Terms::of(set).dense) {
    const Family& family = *dense.family;
    if (family.is_odd_primes()) {
      primes_.emplace(largest_, memory);
    } else if (family.degree() == 1) {
      runs_.push_back({family.smallest_from(1), largest_, family.step()});
    } else {
      for (Pile take = family.largest_up_to(largest_); take != 0;
           take = family.largest_up_to(take - 1)) {
        listed_.push_back(take);
        meter.tick(20);
      }
    }
  }
  std::sort(listed_.begin(), listed_.end());
  listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
}

double TakeSource::estimate_listed(const MoveSet& set, Pile limit) {
  auto count = static_cast<double>(spans_up_to(set, limit).size());
  for (const SuppliedFamily& dense : Terms::of(set).dense) {
    const Pile last = std::min(limit, Terms::max_take(set));
    if (dense.family->degree() > 1) count += dense.family->estimate_count(last);
    if (dense.family->is_odd_primes()) count += std::sqrt(static_cast<double>(last)) / 8;
  }
  return count;
}

std::span<const Pile> TakeSource::small_primes() const {
  static constexpr std::array<Pile, 4> all{2, 3, 5, 7};
  return {all.begin(), std::upper_bound(all.begin(), all.end(), primes_ ? largest_ : 0)};
}

ResidueSet TakeSource::residues(bool with_small_primes) const {
  ResidueSet residues;
  for (const Pile take : listed_) {
    if (!primes_ || take != 2) residues.add(take);
  }
  for (const Run& run : runs_) {
    // So many members of a progression have all its residues, for each modulus.
    Pile take = run.low;
    for (std::size_t done = 0; done < ResidueSet::moduli[0] && take <= run.high; ++done) {
      residues.add(take);
      take = clamp_to_u64(Wide{take} + run.step);
    }
  }
  if (primes_) residues.add_large_primes();
  for (const Pile prime : small_primes()) {
    if (with_small_primes) residues.add(prime);
  }
  return residues;
}

void TakeSource::mark(Pile first, std::size_t size, std::uint64_t* bits) const {
  if (first > largest_) return;
  const Pile last = last_within(first, size, largest_);
  if (primes_) {
    // The sieve goes on to the end of a word, which may be past the largest take allowed.
    const std::size_t piles = last - first + 1;
    const std::uint64_t last_word = bits[(piles - 1) / 64];
    primes_->mark(first, piles, bits);
    if (piles % 64 != 0) bits[piles / 64] &= last_word | ((std::uint64_t{1} << piles % 64) - 1);
  }
  for (auto take = std::lower_bound(listed_.begin(), listed_.end(), first);
       take != listed_.end() && *take <= last; ++take) {
    set_bit(bits, *take - first);
  }
  for (const Run& run : runs_) {
    const Wide start =
        run.low + divide_up<Wide>(subtract_to_zero(first, run.low), run.step) * run.step;
    const Pile high = std::min(last, run.high);
    if (start <= high) set_every(bits, static_cast<Pile>(start) - first, high - first, run.step);
  }
}

std::span<const Pile> TakeSource::list(Pile first, Pile last,
                                       std::pmr::vector<Pile>& buffer) const {
  if (is_listed()) {
    const auto from = std::lower_bound(listed_.begin(), listed_.end(), first);
    return {from, std::upper_bound(from, listed_.end(), last)};
  }
  BlockBits bits((last - first) / 64 + 1, 0, buffer.get_allocator());
  mark(first, last - first + 1, bits.data());
  buffer.clear();
  for_each_bit(bits, [&](std::size_t at) { buffer.push_back(first + at); });
  return buffer;
}

}  // namespace stones::detail
