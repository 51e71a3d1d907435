#include "engines/powers/low_digit_list.hpp"

#include <algorithm>
#include <numeric>

#include "engines/powers/bit_filter.hpp"

namespace stones::detail {
namespace {

constexpr Pile cut = powers_of_three[LowDigitList::cut_trits];

/// 1 / 3^21 (mod 2^32), by Newton's iteration, which doubles the correct bits each time.
constexpr std::uint32_t inverse_cut = [] {
  std::uint32_t inverse = 1;
  for (int round = 0; round < 5; ++round) inverse *= 2 - static_cast<std::uint32_t>(cut) * inverse;
  return inverse;
}();

constexpr std::uint32_t divide_by_cut(Pile value) {
  return static_cast<std::uint32_t>(value) * inverse_cut;
}

/// Calls found(number) for each number that adds digits with the sum `digits` to `prefix`, at
/// the places from `place` up to before `end`.
template <class Found>
void place_digits(Pile base, Pile place, Pile end, unsigned digits, Pile prefix, Found& found) {
  if (digits == 0) return found(prefix);
  for (; place < end; place *= base) {
    for (unsigned digit = 1; digit < base && digit <= digits; ++digit) {
      place_digits(base, place * base, end, digits - digit, prefix + digit * place, found);
    }
  }
}

}  // namespace

void LowDigitList::Pairing::sort_in(const std::vector<Digits>& many) {
  bucket_starts.resize(many.size() + 1);
  for (const Digits& one : many) ++bucket_starts[bucket_of(one.scaled)];
  std::partial_sum(bucket_starts.begin(), bucket_starts.end(), bucket_starts.begin());
  gains.resize(many.size() + filter_overrun);
  for (const Digits& one : many) gains[--bucket_starts[bucket_of(one.scaled)]] = one.gain;
}

LowDigitList::LowDigitList() {
  for (unsigned sum = 0; sum <= most_digits; ++sum) {
    std::vector<Digits> threes;
    std::vector<Digits> twos;
    auto add_three = [&](Pile y) {
      threes.push_back({divide_by_cut(y), divide_by_cut(y) * cut - y});
    };
    place_digits(3, 1, cut, sum, 0, add_three);
    auto add_two = [&](Pile x) { twos.push_back({divide_by_cut(x), divide_by_cut(x) * cut}); };
    for (unsigned bits = 0; sum + bits <= most_digits; ++bits) {
      place_digits(2, 1, Pile{1} << cut_bits, bits, 0, add_two);
    }
    if (threes.size() > twos.size()) threes.swap(twos);
    pairings_[sum].sort_in(twos);
    pairings_[sum].few = std::move(threes);
  }
}

/// Sums wrap round 2^64 here, but a true X does not. Whole buckets bring in some digits for which H
/// is out of range, and what those make is judged as any other split.
std::vector<Pile> LowDigitList::totals(Pile pile, TwoThreeQuota quota) const {
  std::vector<Pile> found;
  constexpr std::size_t batch = 1024;
  std::array<Pile, batch + filter_overrun> kept;
  KeepPassing* const keep = widest_keep_passing<1>();
  const BitTest has_few_bits{1, 1, quota.twos + 1};
  const auto scan = [&](const Pairing& pairing, std::uint32_t low, std::uint32_t high, Pile base) {
    const std::size_t end = pairing.bucket_starts[pairing.bucket_of(high) + 1];
    for (std::size_t at = pairing.bucket_starts[pairing.bucket_of(low)]; at < end; at += batch) {
      PassingList list{has_few_bits, kept.data()};
      keep(&pairing.gains[at], std::min(batch, end - at), 0 - base, 0, &list);
      for (const Pile* by_twos = kept.data(); by_twos != list.end; ++by_twos) {
        if (ternary_digit_sum(pile - *by_twos) <= quota.threes && *by_twos <= pile) {
          found.push_back(pile - *by_twos);
        }
      }
    }
  };
  const auto most = static_cast<std::uint32_t>(pile / cut);
  const std::uint32_t whole = divide_by_cut(pile);
  for (const Pairing& pairing : pairings_) {
    for (const Digits one : pairing.few) {
      // H = target - scaled (mod 2^32) must not pass `most`, which picks one cyclic run of the
      // many.
      const std::uint32_t target = whole - one.scaled;
      const Pile base = pile - target * cut - (one.scaled * cut - one.gain);
      scan(pairing, target - std::min(target, most), target, base);
      if (target < most) scan(pairing, target - most, ~0U, base - (cut << 32));
    }
  }
  return found;
}

}  // namespace stones::detail
