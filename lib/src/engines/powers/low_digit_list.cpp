#include "engines/powers/low_digit_list.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "runtime/cpu.hpp"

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

/// Sorts by `scaled`, which is spread so evenly that its leading bits all but give the place.
template <class Digits>
void sort_scattered(std::vector<Digits>& list) {
  const auto bucket_of = [&](const Digits& one) { return one.scaled * list.size() >> 32; };
  std::vector<std::uint32_t> starts(list.size() + 1);
  for (const Digits& one : list) ++starts[bucket_of(one) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Digits> sorted(list.size());
  for (const Digits& one : list) {
    std::size_t at = starts[bucket_of(one)]++;
    // Cells not yet filled hold 0, and those of earlier buckets are lower.
    for (; at > 0 && sorted[at - 1].scaled > one.scaled; --at) sorted[at] = sorted[at - 1];
    sorted[at] = one;
  }
  list.swap(sorted);
}

}  // namespace

LowDigitList::LowDigitList() {
  for (unsigned sum = 0; sum <= most_digits; ++sum) {
    auto& [threes, twos] = pairings_[sum];
    auto add_three = [sum, &list = threes](Pile y) { list.push_back({divide_by_cut(y), sum, y}); };
    place_digits(3, 1, cut, sum, 0, add_three);
    auto add_two = [&list = twos](Pile x) { list.push_back({divide_by_cut(x), 0, 0}); };
    for (unsigned bits = 0; sum + bits <= most_digits; ++bits) {
      place_digits(2, 1, Pile{1} << cut_bits, bits, 0, add_two);
    }
    if (threes.size() > twos.size()) threes.swap(twos);
    sort_scattered(twos);
  }
}

struct LowDigitList::Scan {
  template <std::size_t>
  [[gnu::always_inline]] static void run(const LowDigitList& list, Pile pile, TwoThreeQuota quota,
                                         std::vector<Pile>& totals) {
    const auto most = static_cast<std::uint32_t>(pile / cut);
    for (const Pairing& pairing : list.pairings_) {
      const std::span<const Digits> many = pairing.many;
      for (const Digits one : pairing.few) {
        // H = target - scaled must not pass `most`, which picks one cyclic run of the many.
        const std::uint32_t target = divide_by_cut(pile) - one.scaled;
        const auto past = [&](std::uint32_t scaled) {
          return std::partition_point(many.begin(), many.end(),
                                      [=](const Digits& other) { return other.scaled <= scaled; });
        };
        const auto from = past(target - most - 1);
        const auto to = past(target);
        const bool wraps = target <= most;
        for (const std::span run : {std::span(from, wraps ? many.end() : to),
                                    std::span(many.begin(), wraps ? to : many.begin())}) {
          for (const Digits& other : run) {
            const std::uint32_t high = target - other.scaled;
            const Pile total = high * cut + one.y + other.y;
            if (static_cast<Count>(std::popcount(pile - total)) > quota.twos) [[likely]] {
              continue;
            }
            if (total <= pile && ternary_digit_sum(high) + one.sum + other.sum <= quota.threes) {
              totals.push_back(total);
            }
          }
        }
      }
    }
  }
};

std::vector<Pile> LowDigitList::totals(Pile pile, TwoThreeQuota quota) const {
  std::vector<Pile> found;
  run_widest<Scan>(*this, pile, quota, found);
  return found;
}

}  // namespace stones::detail
