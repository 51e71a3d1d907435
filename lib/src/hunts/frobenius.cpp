// Sources: Ramírez Alfonsín, "The Diophantine Frobenius Problem" (2005), for the results of
// Roberts, Johnson and Rødseth; Brauer and Shockley (1962) for the residues.
#include <algorithm>
#include <numeric>
#include <set>

#include "engines/menu.hpp"
#include "hunts/theorems.hpp"
#include "numbers/round_robin.hpp"

namespace stones::detail {
namespace {

bool misses_a_residue(const Menu& menu) {
  PerPlayer<const Part*> firsts;
  firsts.fill(&menu.parts.back());
  for (auto part = menu.parts.rbegin(); part != menu.parts.rend(); ++part) {
    firsts[part->team] = &*part;
  }
  const auto [modulus, totals] = menu.congruence(firsts, 0);
  return std::set(totals.begin(), totals.begin() + menu.players).size() < modulus;
}

/// For low, low + step, ..., low + steps * step, without a common divisor.
Wide for_progression(Pile low, Pile step, Pile steps) {
  return Wide{(low - 2) / steps + 1} * low + Wide{step - 1} * (low - 1) - 1;
}

/// For three numbers below 2^62 without a common divisor.
Signed for_three(Signed a, Signed b, Signed c, Meter& meter) {
  if (const Signed shared = Fraction::common_divisor(a, b); shared > 1) {
    return shared * for_three(a / shared, b / shared, c, meter) + (shared - 1) * c;
  }
  Signed inverse = 0;  // Of b modulo a, by Euclid's algorithm.
  for (Signed larger = a, smaller = b % a, next = 1; smaller != 0;) {
    inverse = std::exchange(next, inverse - larger / smaller * next);
    larger = std::exchange(smaller, larger % smaller);
  }
  Signed s = a;
  Signed p = 0;
  Signed next_s = (inverse + a) * c % a;
  Signed next_p = 1;
  while (next_s * b > next_p * c) {
    // A run of quotients of 2 lowers s and raises p by equal steps, so it is taken at once.
    const Signed fall = s - next_s;
    const Signed rise = next_p - p;
    const Signed run =
        std::min(next_s / fall, (next_s * b - next_p * c - 1) / (fall * b + rise * c));
    s -= run * fall;
    next_s -= run * fall;
    p += run * rise;
    next_p += run * rise;
    const Signed quotient = divide_up(s, next_s);
    s = std::exchange(next_s, quotient * next_s - s);
    p = std::exchange(next_p, quotient * next_p - p);
    meter.tick(50);
  }
  return b * (s - 1) + c * (next_p - 1) - std::min(b * next_s, c * p) - a;
}

/// The smallest possible pile of each residue modulo an unlimited take; all above it follow.
Horizon by_residues(const MoveSet& set, Pile modulus, bool supplied, MemoryBudget& budget,
                    Meter& meter) {
  std::pmr::vector<std::uint64_t> laps(modulus, max_u64, &budget);
  laps[0] = 0;
  Wide highest = ~Wide{0};  // The largest of those piles.
  for (auto take = smallest_from(set, 1); take && *take < highest;
       take = *take == max_u64 ? std::nullopt : smallest_from(set, *take + 1)) {
    meter.tick(30);
    Count supply = supply_of(set, *take);
    if (supply >= modulus) {
      if (!supplied && laps[*take % modulus] <= *take / modulus) continue;
      add_residue_edge(laps, *take % modulus, *take / modulus, 1, meter);
      supply = 0;
    }
    for (Count copies = 1; supply > 0; supply -= copies, copies = std::min(2 * copies, supply)) {
      const std::pmr::vector<std::uint64_t> before(laps, &budget);
      for (Pile residue = 0; residue < modulus; ++residue) {
        const Wide total = Wide{*take} * copies + residue;
        std::uint64_t& best = laps[static_cast<Pile>(total % modulus)];
        if (before[residue] != max_u64) {
          best = std::min(
              best, clamp_to_u64(std::min<Wide>(total / modulus + before[residue], max_u64 - 1)));
        }
      }
      meter.tick(4 * modulus);
    }
    const auto worst = std::max_element(laps.rbegin(), laps.rend());
    if (*worst != max_u64) {
      highest = Wide{*worst} * modulus + static_cast<Pile>(laps.rend() - worst - 1);
    }
  }
  if (highest == ~Wide{0}) return {0, true};
  return {highest - std::min<Wide>(highest, modulus)};
}

std::optional<Horizon> by_any_theorem(Workshop& shop, Meter& meter) {
  if (has_ones(shop.game)) return Horizon{};
  if (!largest_total(shop.game, max_u64, meter).is_endless) return Horizon{0, true};
  const bool supplied = shop.supplies.may_bind(max_u64);
  const Menu menu(shop, shop.ask(max_u64), max_u64, {});
  if (misses_a_residue(menu)) return Horizon{0, true};
  if (!shop.is_one_set()) return std::nullopt;

  const MoveSet& set = shop.game.moves(0);
  if (const Part& only = menu.parts[0];
      !supplied && menu.parts.size() == 2 && !only.is_stream && only.low < only.high) {
    return Horizon{for_progression(only.low, only.step, (only.high - only.low) / only.step)};
  }
  if (const auto few = supplied ? std::nullopt : list_takes(set, 3)) {
    const std::vector<Pile>& takes = *few;
    if (takes.size() == 2) return Horizon{for_progression(takes[1], takes[0] - takes[1], 1)};
    if (takes[0] >> 62 == 0) {
      return Horizon{static_cast<Wide>(for_three(takes[2], takes[1], takes[0], meter))};
    }
  }
  const Wide modulus = smallest_round(Game({set}));
  if (modulus == 0 || modulus > shop.budget.available() / (supplied ? 20 : 10)) return std::nullopt;
  return by_residues(set, static_cast<Pile>(modulus), supplied, shop.budget, meter);
}

}  // namespace

std::optional<Horizon> frobenius_number(Workshop& shop, Steps allowance, Meter& meter) {
  std::optional<Horizon> horizon = Horizon{};
  const bool ended = meter.within(allowance, [&] { horizon = by_any_theorem(shop, meter); });
  return ended ? horizon : std::nullopt;
}

}  // namespace stones::detail
