#include "engines/powers/low_digit_list.hpp"

#include <algorithm>
#include <bit>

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

}  // namespace

LowDigitList::LowDigitList() {
  std::vector<std::uint32_t> twos;
  for (unsigned digits = 0; digits <= most_digits; ++digits) {
    auto add_three = [&](Pile y) { low_threes_[digits].push_back(y); };
    place_digits(3, 1, cut, digits, 0, add_three);
    auto add_two = [&](Pile x) { twos.push_back(divide_by_cut(x)); };
    place_digits(2, 1, Pile{1} << cut_bits, digits, 0, add_two);
    std::sort(twos.begin(), twos.end());
    scaled_low_twos_[most_digits - digits] = twos;
  }
}

struct LowDigitList::Scan {
  template <std::size_t>
  [[gnu::always_inline]] static void run(const LowDigitList& list, Pile pile, TwoThreeQuota quota,
                                         std::vector<Pile>& totals) {
    for (unsigned digits = 0; digits <= most_digits; ++digits) {
      const std::vector<std::uint32_t>& twos = list.scaled_low_twos_[digits];
      for (const Pile y : list.low_threes_[digits]) {
        if (y > pile) continue;
        // H = target - scaled x must not pass `most`, which picks one cyclic run of the list.
        const std::uint32_t target = divide_by_cut(pile - y);
        const auto most = static_cast<std::uint32_t>((pile - y) / cut);
        std::size_t at = count_up_to(twos, target);
        for (std::size_t left = twos.size(); left > 0; --left) {
          at = (at == 0 ? twos.size() : at) - 1;
          const std::uint32_t high = target - twos[at];
          if (high > most) break;
          const Pile total = high * cut + y;
          if (static_cast<Count>(std::popcount(pile - total)) <= quota.twos &&
              ternary_digit_sum(high) + digits <= quota.threes) {
            totals.push_back(total);
          }
        }
      }
    }
  }

  /// std::upper_bound without its unpredictable branches.
  static std::size_t count_up_to(const std::vector<std::uint32_t>& sorted, std::uint32_t value) {
    std::size_t last = 0;  // The list starts with 0, which no value is below.
    for (std::size_t size = sorted.size(); size > 1; size -= size / 2) {
      last += sorted[last + size / 2] <= value ? size / 2 : 0;
    }
    return last + 1;
  }
};

std::vector<Pile> LowDigitList::totals(Pile pile, TwoThreeQuota quota) const {
  std::vector<Pile> found;
  run_widest<Scan>(*this, pile, quota, found);
  return found;
}

}  // namespace stones::detail
