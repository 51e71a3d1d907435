#include "engines/powers/ternary_walk.hpp"

#include <algorithm>
#include <cassert>

#include "engines/powers/low_digit_list.hpp"
#include "runtime/cpu.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace stones::detail {
namespace {

using Test = TernaryWalk::Test;

// Both append each rest - take that passes the test, and may scribble on three cells more.
//
// Let 2^(s-1) <= span < 2^s. Clearing the bits below s - 1 takes less than the span off, so those
// never count. Clearing all below s does too, unless they add up to the span or more; then one
// stays. No higher bit can go, since that takes at least 2^s off. A rest that wraps is no
// real choice, and the last step rejects it if its many bits have not.

Pile* keep_passing(const Pile* rests, std::size_t count, Pile take, const Test& test, Pile* kept) {
  for (std::size_t at = 0; at < count; ++at) {
    const Pile rest = *kept = rests[at] - take;
    const Pile high = rest >> test.shift;
    const Pile bits =
        static_cast<Pile>(std::popcount(high)) + (rest - (high << test.shift) >= test.span ? 1 : 0);
    kept += bits < test.too_many ? 1 : 0;
  }
  return kept;
}

#if defined(__x86_64__)
/// By a mask of four lanes: the halves to pick, so that those lanes come first.
constexpr std::array<std::array<int, 8>, 16> packings = [] {
  std::array<std::array<int, 8>, 16> all{};
  for (unsigned mask = 0; mask < 16; ++mask) {
    for (unsigned half = 0, placed = 0; half < 8; ++half) {
      if ((mask >> half / 2 & 1) != 0) all[mask][placed++] = static_cast<int>(half);
    }
  }
  return all;
}();

[[gnu::target("avx2,popcnt")]] Pile* keep_passing_by_four(const Pile* rests, std::size_t count,
                                                          Pile take, const Test& test, Pile* kept) {
  using Lanes = Vector<Pile, 32>;
  using Signs = Vector<std::int64_t, 32>;
  const __m256i bits_of = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 0, 1, 1,
                                           2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  const Pile low_bits = (Pile{1} << test.shift) - 1;
  const Lanes low_nibbles = Lanes{} + (0x0F0F0F0F0F0F0F0F & ~low_bits);
  const Lanes high_nibbles = Lanes{} + (0x0F0F0F0F0F0F0F0F & ~low_bits >> 4);
  const Signs below_span = Signs{} + static_cast<std::int64_t>(test.span - 1);
  const Signs too_many = Signs{} + static_cast<std::int64_t>(test.too_many);
  for (std::size_t at = 0; at < count; at += 4) {
    Lanes rest;
    load(rest, rests + at);
    rest -= take;
    const __m256i by_byte = _mm256_add_epi8(
        _mm256_shuffle_epi8(bits_of, reinterpret_cast<__m256i>(rest & low_nibbles)),
        _mm256_shuffle_epi8(bits_of, reinterpret_cast<__m256i>(rest >> 4 & high_nibbles)));
    const Signs bits =
        reinterpret_cast<Signs>(_mm256_sad_epu8(by_byte, __m256i{})) -
        reinterpret_cast<Signs>(reinterpret_cast<Signs>(rest & low_bits) > below_span);
    const auto mask =
        static_cast<unsigned>(_mm256_movemask_pd(reinterpret_cast<__m256d>(bits - too_many)));
    __m256i packing;
    load(packing, &packings[mask]);
    store(kept, _mm256_permutevar8x32_epi32(reinterpret_cast<__m256i>(rest), packing));
    if (count - at < 4) return kept + std::popcount(mask & ((1U << (count - at)) - 1));
    kept += std::popcount(mask);
  }
  return kept;
}
#endif

auto widest_keep_passing() {
#if defined(__x86_64__)
  if (has_avx2_family() && !use_baseline_kernels) return keep_passing_by_four;
#endif
  return keep_passing;
}

/// By digit and digit sum: the most that the lower digits add up to, 2 in each from the top.
constexpr auto most_below = [] {
  std::array<std::array<Pile, TernaryWalk::most_digits + 1>, ternary_digits> sums{};
  for (std::size_t digit = 0; digit < ternary_digits; ++digit) {
    for (std::size_t left = 0; left < TernaryWalk::most_digits; ++left) {
      sums[digit][left + 1] =
          sums[digit][left] + (left / 2 < digit ? powers_of_three[digit - 1 - left / 2] : 0);
    }
  }
  return sums;
}();

}  // namespace

bool TernaryWalk::finds(Pile pile, TwoThreeQuota quota, unsigned reserved, Meter& meter,
                        const std::function<bool(Pile)>& accept) {
  assert(quota.threes <= most_digits);
  if (!nodes_) nodes_ = std::make_unique_for_overwrite<Nodes[]>(ternary_digits + 1);
  pile_ = pile;
  quota_ = quota;
  reserved_ = reserved;
  accept_ = &accept;
  const auto open = static_cast<std::size_t>(
      std::upper_bound(powers_of_three.begin(), powers_of_three.end(), pile) -
      powers_of_three.begin());
  nodes_[open].counts = {};
  nodes_[open].counts[quota.threes] = 1;
  nodes_[open].cells[0] = pile;
  nodes_[open].rests.fill(nodes_[open].cells.data());
  return descend(open, meter);
}

/// The test for a node that has chosen the digits of Y from `digit` up, and whose lower digits may
/// add up to `left`. Those are worth at most m = most_below, so X lies in (rest - m - 1, rest].
///
/// Lemma, for a digit at or above the cut. Let a play have at least r "reserved" digits below the
/// cut: the bits of X below 2^32, and the units of Y's digits below 3^21. Y has at most `left` of
/// them, so X "owes" the other r - left. Let X' be X without its bits below 2^32. Then X' has at
/// most twos - owed bits. Clearing those bits takes off less than 2^32, so X' lies in
/// (rest - m - 2^32, rest]. So some number of that wider interval must pass the stricter test.
///
/// With r = 5, a quota of 9 powers of 2 and left = 2, a branch ends unless some number within
/// m + 2^32 of its rest has at most 6 bits. Without the lemma, 9 bits would keep it alive.
TernaryWalk::Test TernaryWalk::test_for(std::size_t digit, std::size_t left) const {
  if (digit + 1 == ternary_digits) {
    return {1, 1, 65};  // Its span may pass 2^63, so it goes unpruned.
  }
  const bool reserving = reserved_ > 0 && digit >= LowDigitList::cut_trits;
  const Pile span = most_below[digit][left] + (reserving ? Pile{1} << LowDigitList::cut_bits : 1);
  const Count owed = reserving ? subtract_to_zero(reserved_, left) : 0;
  return {span, static_cast<unsigned>(std::bit_width(span)),
          subtract_to_zero(quota_.twos + 1, owed)};
}

bool TernaryWalk::descend(std::size_t open, Meter& meter) {
  const Nodes& nodes = nodes_[open];
  const std::size_t sums = quota_.threes + 1;
  for (std::size_t left = 0; open == 0 && left < sums; ++left) {
    const auto is_accepted = [&](Pile rest) { return rest <= pile_ && (*accept_)(pile_ - rest); };
    if (std::any_of(nodes.rests[left], nodes.rests[left] + nodes.counts[left], is_accepted)) {
      return true;
    }
  }
  if (open == 0) return false;

  const std::size_t digit = open - 1;
  Nodes& children = nodes_[digit];
  const auto keep = widest_keep_passing();
  const std::size_t most = *std::max_element(nodes.counts.begin(), nodes.counts.begin() + sums);
  for (std::size_t done = 0; done < most; done += batch) {
    Pile* end = children.cells.data();
    for (std::size_t left = 0; left < sums; ++left) {
      const Test test = test_for(digit, left);
      children.rests[left] = end;
      for (std::size_t value = 0; value < 3 && left + value < sums; ++value) {
        const std::size_t count =
            std::min<std::size_t>(subtract_to_zero(nodes.counts[left + value], done), batch);
        if (count > 0) {
          end = keep(&nodes.rests[left + value][done], count, value * powers_of_three[digit], test,
                     end);
        }
      }
      children.counts[left] = static_cast<std::size_t>(end - children.rests[left]);
    }
    const auto born = static_cast<std::size_t>(end - children.cells.data());
    meter.tick(born / 2 + 10);
    if (born > 0 && descend(digit, meter)) return true;
  }
  return false;
}

}  // namespace stones::detail
