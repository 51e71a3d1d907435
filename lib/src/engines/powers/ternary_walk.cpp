#include "engines/powers/ternary_walk.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "engines/powers/low_digit_list.hpp"

namespace stones::detail {
namespace {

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
  nodes_[open].counts[0] = 1;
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
BitTest TernaryWalk::test_for(std::size_t digit, std::size_t left) const {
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
  for (std::size_t used = sums; open == 0 && used-- > 0;) {
    const auto is_accepted = [&](Pile rest) { return rest <= pile_ && (*accept_)(pile_ - rest); };
    const Pile* const rests = nodes.rests[used];
    if (std::any_of(rests, rests + nodes.counts[used], is_accepted)) return true;
  }
  if (open == 0) return false;

  const std::size_t digit = open - 1;
  Nodes& children = nodes_[digit];
  const auto keep = widest_keep_passing<3>();
  std::size_t least_used = 0;
  for (; nodes.counts[least_used] == 0; ++least_used) {
    children.counts[least_used] = 0;
    children.rests[least_used] = children.cells.data();
  }
  const std::size_t most = *std::max_element(&nodes.counts[least_used], nodes.counts.data() + sums);
  std::array<PassingList, most_digits + 3> lists;  // Nothing passes into the last two.
  Pile* room = children.cells.data();
  for (std::size_t used = least_used; used < sums + 2; ++used) {
    lists[used] = {used < sums ? test_for(digit, quota_.threes - used) : BitTest{1, 1, 0}, room};
    children.rests[used] = room;
    room += (used < sums ? 3 * std::min(most, batch) : 0) + filter_overrun;
  }
  for (std::size_t done = 0; done < most; done += batch) {
    for (std::size_t used = sums; used-- > least_used;) {
      if (nodes.counts[used] <= done) continue;
      keep(&nodes.rests[used][done], std::min(nodes.counts[used] - done, batch), 0,
           powers_of_three[digit], &lists[used]);
    }
    std::size_t born = 0;
    for (std::size_t used = least_used; used < sums; ++used) {
      Pile* const first = children.rests[used];
      children.counts[used] =
          static_cast<std::size_t>(std::exchange(lists[used].end, first) - first);
      born += children.counts[used];
    }
    meter.tick(born / 2 + 10);
    if (born > 0 && descend(digit, meter)) return true;
  }
  return false;
}

}  // namespace stones::detail
