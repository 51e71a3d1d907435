// Sources: Ramírez Alfonsín, "The Diophantine Frobenius Problem" (2005), for the results of
// Roberts, Johnson and Rødseth; Brauer and Shockley (1962) for the residues.
#include <algorithm>
#include <cassert>
#include <numeric>
#include <set>

#include "engines/common/part_list.hpp"
#include "merge_equal.hpp"
#include "theorems/theorems.hpp"

namespace stones::detail {
namespace {

/// Whether the totals of all plays leave out some residue, and so infinitely many piles.
bool misses_a_residue(const PartList& list) {
  PerTeam<const SearchPart*> firsts;
  firsts.fill(&list.parts.back());
  for (auto part = list.parts.rbegin(); part != list.parts.rend(); ++part) {
    firsts[part->team] = &*part;
  }
  const auto [modulus, totals] = list.congruence(firsts, 0);
  return std::set(totals.begin(), totals.begin() + list.teams.players).size() < modulus;
}

/// Roberts's formula, for low, low + step, ..., low + steps * step, with low >= 2 and no common
/// divisor. The two products are below low^2 and step * low, and low + step < 2^64, so their sum is
/// below 2^128.
Wide for_progression(Pile low, Pile step, Pile steps) {
  assert(low >= 2 && std::gcd(low, step) == 1);
  return Wide{(low - 2) / steps + 1} * low + Wide{step - 1} * (low - 1) - 1;
}

/// For a < b < c below 2^62 without a common divisor, so that every product of two fits.
///
/// Rødseth's algorithm. Each pair (s, p) has s * b = p * c (mod a), starting from (a, 0), and the
/// next pair comes from dividing the last two values of s with a negative remainder. So s falls to
/// 0 while p rises to at most a. It stops at the first pair for which s * b <= p * c. The last two
/// pairs then bound an L-shaped region that has the smallest sum of b and c for each residue, and
/// its corners give the answer.
Signed for_three(Signed a, Signed b, Signed c, Meter& meter) {
  // Johnson's rule takes a divisor out of two of the numbers, so that b has an inverse modulo a.
  if (const Signed shared = common_divisor(a, b); shared > 1) {
    return shared * for_three(a / shared, b / shared, c, meter) + (shared - 1) * c;
  }
  Signed inverse = 0;  // Of b modulo a, by Euclid's algorithm.
  for (Signed larger = a, smaller = b % a, next = 1; smaller != 0;) {
    inverse = std::exchange(next, inverse - larger / smaller * next);
    larger = std::exchange(smaller, larger % smaller);
  }
  Signed s = a;
  Signed p = 0;
  Signed next_s = (inverse + a) * c % a;  // The inverse lies between -a and a.
  Signed next_p = 1;
  while (next_s * b > next_p * c) {
    // A run of quotients of 2 lowers s and raises p by equal steps, so it is taken at once: as far
    // as s stays positive, and the loop would have gone on.
    assert(next_s > 0 && next_s < s);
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

/// Lets the paths over the residues use one more take, any number of times. It adds `shift` to the
/// residue and `whole_laps` to the path, and one lap more when it passes 0.
/// Cost: two steps a residue. Source: the round robin of Böcker and Lipták, "A fast and simple
/// algorithm for the money changing problem" (2007).
void add_residue_edge(std::span<std::uint64_t> laps, std::size_t shift, std::uint64_t whole_laps,
                      Meter& meter) {
  const std::size_t size = laps.size();
  const std::size_t cycles = std::gcd(size, shift);
  for (std::size_t start = 0; shift != 0 && start < cycles; ++start) {
    std::size_t at = start;
    std::uint64_t carried = laps[at];
    // The first time round passes the cycle's best residue. The second goes on while that helps.
    for (std::size_t done = 1, length = size / cycles;; ++done) {
      const bool passes_zero = at >= size - shift;
      at += shift - (passes_zero ? size : 0);
      if (carried != max_u64) carried += whole_laps + (passes_zero ? 1 : 0);
      if (done >= length && carried >= laps[at]) break;
      carried = laps[at] = std::min(carried, laps[at]);
      if (done % 4096 == 0) meter.tick(4096);
    }
    meter.tick(4);
  }
}

/// Finds the smallest possible pile of each residue modulo an unlimited take, as its number of
/// laps. All above it follow, so the last impossible pile is one lap below the largest of them. A
/// play begins with one of the `starts`.
LastPile by_residues(const MoveSet& set, Pile modulus, std::span<const Pile> starts,
                     bool has_supplies, MemoryBudget& budget, Meter& meter) {
  std::pmr::vector<std::uint64_t> laps(modulus, max_u64, &budget);
  for (const Pile start : starts) {
    laps[start % modulus] = std::min(laps[start % modulus], start / modulus);
  }
  Wide highest = ~Wide{0};  // The largest of those piles.
  for (auto take = smallest_from(set, 1); take && *take < highest;
       take = *take == max_u64 ? std::nullopt : smallest_from(set, *take + 1)) {
    meter.tick(30);
    Count supply = supply_of(set, *take);
    // A best play has fewer copies of a take than the modulus, so such a supply is no limit.
    if (supply >= modulus) {
      // A take that smaller ones make up adds nothing.
      if (!has_supplies && starts.size() == 1 && laps[*take % modulus] <= *take / modulus) continue;
      add_residue_edge(laps, *take % modulus, *take / modulus, meter);
      supply = 0;
    }
    for_each_binary_piece(supply, [&](Count copies) {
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
    });
    const auto worst = std::max_element(laps.rbegin(), laps.rend());
    if (*worst != max_u64) {
      highest = Wide{*worst} * modulus + static_cast<Pile>(laps.rend() - worst - 1);
    }
  }
  if (highest == ~Wide{0}) return {0, true};
  return {highest - std::min<Wide>(highest, modulus)};
}

/// Without supplies, a play is the start of a round, and whole rounds. So it is one player's game
/// whose takes are the rounds.
std::optional<LastPile> by_rounds(GameContext& context, Meter& meter) {
  constexpr std::size_t most_rounds = 1 << 14;
  std::vector<Pile> starts;
  std::vector<Pile> rounds{0};
  for (std::size_t player = 0; player < context.game.players(); ++player) {
    const MoveSet& set = context.game.moves(player);
    const auto takes = list_takes(set, most_rounds / rounds.size());
    if (!takes || is_endless(set) || takes->front() >> 59 != 0) return std::nullopt;
    starts.insert(starts.end(), rounds.begin(), rounds.end());
    std::vector<Pile> longer;
    for (const Pile total : rounds) {
      for (const Pile take : *takes) longer.push_back(total + take);
    }
    merge_equal(longer, std::identity{}, [](Pile, Pile) {});
    rounds = std::move(longer);
  }
  if (rounds[0] > context.budget.available() / 10) return std::nullopt;
  return by_residues(MoveSet::of(rounds), rounds[0], starts, false, context.budget, meter);
}

/// With finite sets and no supplies, greedy starts any large pile with rounds of the largest takes.
/// It can then leave a single stone to any player, and one who cannot take it is stuck.
bool greedy_gets_stuck_for_ever(const GameContext& context) {
  for (std::size_t player = 0; player < context.game.players(); ++player) {
    if (is_endless(context.game.moves(player))) return false;
  }
  return context.aim == Aim::greedy && !context.supplies.may_bind(max_u64);
}

/// For plays of any length.
std::optional<LastPile> by_the_takes(GameContext& context, const PartList& list, bool has_supplies,
                                     Meter& meter) {
  if (!context.is_one_set()) return has_supplies ? std::nullopt : by_rounds(context, meter);

  const MoveSet& set = context.game.moves(0);
  if (const SearchPart& only = list.parts[0];
      !has_supplies && list.parts.size() == 2 && !only.is_dense && only.low < only.high) {
    return LastPile{for_progression(only.low, only.step, (only.high - only.low) / only.step)};
  }
  if (const auto few = has_supplies ? std::nullopt : list_takes(set, 3)) {
    const std::vector<Pile>& takes = *few;
    if (takes.size() == 2) return LastPile{for_progression(takes[1], takes[0] - takes[1], 1)};
    if (takes[0] >> 62 == 0) {
      return LastPile{static_cast<Wide>(for_three(takes[2], takes[1], takes[0], meter))};
    }
  }
  const Wide modulus = smallest_round(Game({set}));
  if (modulus == 0) return last_gap_of_stock(set, context.budget, meter);
  if (modulus > context.budget.available() / (has_supplies ? 20 : 10)) {
    return std::nullopt;
  }
  return by_residues(set, static_cast<Pile>(modulus), std::array<Pile, 1>{}, has_supplies,
                     context.budget, meter);
}

std::optional<LastPile> by_any_theorem(GameContext& context, Meter& meter) {
  if (has_ones(context)) return LastPile{};
  if (!largest_total(context, max_u64, meter).is_endless) return LastPile{0, true};
  const bool has_supplies = context.supplies.may_bind(max_u64);
  const PartList list(context, {.pile = max_u64, .respects_supplies = has_supplies}, max_u64, {});
  if (misses_a_residue(list) || greedy_gets_stuck_for_ever(context)) return LastPile{0, true};
  if (allows_any_play(context)) return by_the_takes(context, list, has_supplies, meter);
  // Gaps that never end stay when only some plays are allowed. Without supplies, the congruence
  // has found any.
  const std::optional<LastPile> of_any_play = has_supplies && smallest_round(context.game) > 0
                                                  ? by_the_takes(context, list, true, meter)
                                                  : std::nullopt;
  return of_any_play && of_any_play->is_endless ? of_any_play : std::nullopt;
}

}  // namespace

std::optional<LastPile> frobenius_number(GameContext& context, Steps allowance, Meter& meter) {
  return meter.result_within(allowance, [&] { return by_any_theorem(context, meter); })
      .value_or(std::nullopt);
}

}  // namespace stones::detail
