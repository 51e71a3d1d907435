#include "engines/powers/ternary_walk.hpp"

#include <algorithm>

#include "engines/powers/low_digit_list.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {

/// Gives each node's three children their digit, and keeps those that may still succeed.
///
/// X lies above rest - span and at most at rest. The number there with the fewest bits is the one
/// with the most trailing zeros: rest, cut after the highest bit in which the two ends differ. If
/// the lower end wraps, that is bit 63, and the count is rightly 0. A rest that wraps is no real
/// choice; it has too many bits to last, and the last step would reject it.
struct TernaryWalk::Expand {
  struct Bounds {
    Pile place;
    // By the digit sum left, plus 2, so that an overdrawn child needs no test of its own.
    std::array<Pile, most_digits + 3> span;
    std::array<std::uint64_t, most_digits + 3> too_many_bits;
  };

  template <std::size_t>
  [[gnu::always_inline]] static std::size_t run(const Bounds& bounds, const Pile* rests,
                                                const std::uint8_t* lefts, std::size_t count,
                                                Nodes& children) {
    const Pile place = bounds.place;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; ++at) {
      Pile rest = rests[at];
      const std::size_t left = lefts[at];
#pragma GCC unroll 3
      for (std::size_t digit = 0; digit < 3; ++digit, rest -= place) {
        const Pile differing = (rest - bounds.span[left + 2 - digit]) ^ rest;  // Never 0.
        const auto bits = static_cast<std::uint64_t>(
            __builtin_popcountll(rest >> (63 ^ __builtin_clzll(differing))));
        const bool alive = bits < bounds.too_many_bits[left + 2 - digit];
        children.rests[kept] = rest;
        children.lefts[kept] = static_cast<std::uint8_t>(left - digit);
        kept += alive ? 1 : 0;
      }
    }
    return kept;
  }
};

bool TernaryWalk::finds(Pile pile, TwoThreeQuota quota, unsigned reserved, Meter& meter) {
  pile_ = pile;
  quota_ = quota;
  reserved_ = reserved;
  const auto open = static_cast<std::size_t>(
      std::upper_bound(powers_of_three.begin(), powers_of_three.end(), pile) -
      powers_of_three.begin());
  nodes_[open].rests[0] = pile;
  nodes_[open].lefts[0] = static_cast<std::uint8_t>(std::min<Count>(quota.threes, most_digits));
  return descend(open, 1, meter);
}

bool TernaryWalk::descend(std::size_t open, std::size_t count, Meter& meter) {
  const Nodes& nodes = nodes_[open];
  if (open == 0) {
    return std::any_of(nodes.rests.begin(), nodes.rests.begin() + count, [&](Pile rest) {
      return rest <= pile_ && quota_.takes(rest, pile_ - rest);
    });
  }
  const std::size_t digit = open - 1;
  const bool reserving = reserved_ > 0 && digit >= LowDigitList::cut_trits;
  // While reserving, only the bits above the cut count, so the span is one such bit wider.
  const Pile unit = reserving ? Pile{1} << LowDigitList::cut_bits : 1;

  Expand::Bounds bounds;
  bounds.place = powers_of_three[digit];
  bounds.span[0] = bounds.span[1] = 1;
  bounds.too_many_bits[0] = bounds.too_many_bits[1] = 0;
  Pile most_below = 0;
  for (std::size_t left = 0; left <= std::min<Count>(quota_.threes, most_digits); ++left) {
    const Count owed = reserving && reserved_ > left ? reserved_ - left : 0;
    const Count limit = quota_.twos + 1 - std::min(owed, quota_.twos + 1);
    bounds.span[left + 2] = most_below + unit;
    // A wrap shows in bit 63 only if the span is below it; the top digit goes unpruned.
    bounds.too_many_bits[left + 2] = digit + 1 == ternary_digits ? 65 : limit;
    if (left / 2 < digit) most_below += powers_of_three[digit - 1 - left / 2];
  }

  for (std::size_t done = 0; done < count; done += batch) {
    const std::size_t size = std::min(batch, count - done);
    meter.tick(size + 4);
    const std::size_t kept =
        run_widest<Expand>(bounds, &nodes.rests[done], &nodes.lefts[done], size, nodes_[digit]);
    if (kept > 0 && descend(digit, kept, meter)) return true;
  }
  return false;
}

}  // namespace stones::detail
