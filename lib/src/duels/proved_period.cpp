// From the largest take on, a pile's state follows from those of the `window` piles before it, and
// always in the same way. So if a window's states come again, all later ones do. A pattern that is
// only seen proves nothing: the factorials repeat every 25 piles up to 5050.
// Source: the periodicity theorem for subtraction games (Winning Ways); the search is Rabin-Karp.
#include "duels/proved_period.hpp"

namespace stones::detail {
namespace {

/// How many piles below `end`, up to `most`, agree in `mask` with those `apart` below them.
Pile agreeing_below(const LossSieve& sieve, Pile end, Pile apart, Pile most, std::uint32_t mask,
                    Meter& meter) {
  Pile count = 0;
  for (; count < most; ++count) {
    const Pile pile = end - 1 - count;
    if (((sieve.state_at(pile) ^ sieve.state_at(pile - apart)) & mask) != 0) break;
    meter.tick();
  }
  return count;
}

}  // namespace

std::optional<Period> proved_period(const LossSieve& sieve, Pile window, Meter& meter) {
  constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
  const Pile end = sieve.end();
  if (window >= end) return std::nullopt;
  std::uint64_t wanted = 0;
  std::uint64_t weight_of_top = 1;
  for (Pile back = 1; back <= window; ++back, weight_of_top *= base) {
    wanted = wanted * base + sieve.state_at(end - back);
  }
  std::uint64_t hash = wanted;
  for (Pile apart = 1; apart <= end - window; ++apart) {
    hash = hash * base + sieve.state_at(end - window - apart) -
           weight_of_top * sieve.state_at(end - apart);
    meter.tick();
    if (hash == wanted && agreeing_below(sieve, end, apart, window, ~0U, meter) == window) {
      return Period{apart, end - apart};
    }
  }
  return std::nullopt;
}

Period least_period(const LossSieve& sieve, Period proved, std::uint32_t mask, Meter& meter) {
  // The least period divides every other, and a divisor is one if it holds within one period.
  const Pile end = proved.first + proved.length;
  Pile length = proved.length;
  for (Pile rest = length, factor = 2; rest > 1;) {
    if (rest % factor != 0) {
      factor = factor * factor > rest ? rest : factor + 1;
      continue;
    }
    rest /= factor;
    const Pile others = length - length / factor;
    if (agreeing_below(sieve, end, length / factor, others, mask, meter) == others) {
      length /= factor;
    }
  }
  return {length, end - length - agreeing_below(sieve, end, length, end - length, mask, meter)};
}

}  // namespace stones::detail
