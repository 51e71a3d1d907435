#include "search/ternary_walk.hpp"

#include <algorithm>
#include <bit>

#include "search/low_digit_list.hpp"
#include "support/cpu.hpp"

namespace stones::detail {

/// Gives each node's three children their digit, and keeps those that may still succeed.
struct TernaryWalk::Expand {
  struct Bounds {
    Pile place;
    Pile counted_bits;
    // By the digit sum left, plus 2, so that an overdrawn child needs no test of its own.
    std::array<Pile, most_digits + 3> most_below;
    std::array<int, most_digits + 3> most_bits;
  };

  template <std::size_t>
  [[gnu::always_inline]] static std::size_t run(const Bounds& bounds, const Pile* rests,
                                                const std::uint8_t* lefts, std::size_t count,
                                                Nodes& children) {
    const Pile place = bounds.place;
    const Pile counted_bits = bounds.counted_bits;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; ++at) {
      Pile rest = rests[at];
      const unsigned left = lefts[at];
      bool legal = true;
#pragma GCC unroll 3
      for (unsigned digit = 0; digit < 3; ++digit) {
        // The number in low..rest with the fewest bits is the one with the most trailing zeros.
        const Pile low =
            (rest - std::min(rest, bounds.most_below[left + 2 - digit])) & counted_bits;
        const int bits = std::popcount(rest >> (63 - std::countl_zero(((low - 1) ^ rest) | 1)));
        children.rests[kept] = rest;
        children.lefts[kept] = static_cast<std::uint8_t>(left - digit);
        // Where low is 0 the count comes out as the top bit of `rest`, though 0 has none.
        const int fewest_bits = low == 0 ? 0 : bits;
        kept += static_cast<unsigned>(legal & (fewest_bits <= bounds.most_bits[left + 2 - digit]));
        legal &= rest >= place;
        rest -= place;
      }
    }
    return kept;
  }
};

bool TernaryWalk::finds(Pile pile, TwoThreeQuota quota, unsigned reserved, Watch& watch) {
  pile_ = pile;
  quota_ = quota;
  reserved_ = reserved;
  const auto open = static_cast<std::size_t>(
      std::upper_bound(powers_of_three.begin(), powers_of_three.end(), pile) -
      powers_of_three.begin());
  nodes_[open].rests[0] = pile;
  nodes_[open].lefts[0] = static_cast<std::uint8_t>(std::min<Count>(quota.threes, most_digits));
  return descend(open, 1, watch);
}

bool TernaryWalk::descend(std::size_t open, std::size_t count, Watch& watch) {
  const Nodes& nodes = nodes_[open];
  if (open == 0) {
    return std::any_of(nodes.rests.begin(), nodes.rests.begin() + count,
                       [&](Pile rest) { return quota_.takes(rest, pile_ - rest); });
  }
  const std::size_t digit = open - 1;
  const bool reserving = reserved_ > 0 && digit >= LowDigitList::cut_trits;
  const auto twos = static_cast<int>(std::min<Count>(quota_.twos, 64));

  Expand::Bounds bounds;
  bounds.place = powers_of_three[digit];
  bounds.counted_bits = reserving ? ~Pile{0} << LowDigitList::cut_bits : ~Pile{0};
  bounds.most_below[0] = bounds.most_below[1] = 0;
  bounds.most_bits[0] = bounds.most_bits[1] = -1;
  Pile most_below = 0;
  for (std::size_t left = 0; left <= std::min<Count>(quota_.threes, most_digits); ++left) {
    bounds.most_below[left + 2] = most_below;
    if (left / 2 < digit) most_below += powers_of_three[digit - 1 - left / 2];
    const int owed = reserving ? static_cast<int>(reserved_) - static_cast<int>(left) : 0;
    bounds.most_bits[left + 2] = twos - std::max(owed, 0);
  }

  for (std::size_t done = 0; done < count; done += batch) {
    const std::size_t size = std::min(batch, count - done);
    watch.tick(size + 4);
    const std::size_t kept =
        run_widest<Expand>(bounds, &nodes.rests[done], &nodes.lefts[done], size, nodes_[digit]);
    if (kept > 0 && descend(digit, kept, watch)) return true;
  }
  return false;
}

}  // namespace stones::detail
