// Counts all plays by their generating function, whatever the number of takes.
//
// One player's unordered plays are the product of (1 - x^(t (supply + 1))) / (1 - x^t) over the
// takes t. Its logarithm is a sum over the multiples of each take, which gives the recurrence
// n a[n] = the sum of s[k] a[n - k], where s[k] adds up the takes that divide k.
//
// An ordered play is some whole rounds and the start of another. So with T[p] the sum of x^t over
// player p's takes, those plays are (1 + T[0] + T[0] T[1] + ...) / (1 - T[0] T[1] ... T[last]).
// Cost: n log^2 n for the piles up to n, by the number-theoretic transform.
#include <algorithm>
#include <bit>
#include <cmath>

#include "counts/plain_tables.hpp"
#include "counts/plays_estimate.hpp"
#include "counts/remainders.hpp"

namespace stones::detail {
namespace {

using Players = std::vector<WeighedTakes>;

Series unordered_plays(const SeriesRing& ring, const WeighedTakes& takes, Pile last) {
  // These sums are small, and one that is negative wraps round.
  Series sums = ring.zeros(last + 2);
  const auto add_to_multiples = [&](Pile divisor, Count term) {
    for (Pile at = divisor; at <= last; at += divisor) sums[at] += term;
    ring.meter().tick(last / divisor / 2 + 1);
  };
  for (const auto [low, high, weight, supply] : takes) {
    for (Pile take = low; take <= high; ++take) {
      add_to_multiples(take, take);
      if (supply < last / take) add_to_multiples((supply + 1) * take, 0 - (supply + 1) * take);
    }
  }
  const Modular field = ring.field();
  for (Count& sum : sums) {
    sum = sum >> 63 == 0 ? sum % field.modulus : field.minus(0, (0 - sum) % field.modulus);
  }
  const Divider divider(ring, last);
  return ring.solve(sums, last + 1,
                    [&](std::size_t pile, Count sum) { return divider.divide(sum, pile); });
}

Series one_move(const SeriesRing& ring, const WeighedTakes& takes) {
  Series move = ring.zeros(takes.empty() ? 1 : takes.back().high + 1);
  for (const WeighedSpan& span : takes) {
    std::fill(&move[span.low], &move[span.high] + 1, 1 % ring.field().modulus);
  }
  return move;
}

/// The two polynomials of the ordered plays, as far as they matter for the piles up to `last`.
struct Rounds {
  Rounds(const SeriesRing& ring, const Players& players, Pile last)
      : started(ring.zeros(0)), whole(ring.zeros(1)) {
    const Modular field = ring.field();
    whole[0] = 1 % field.modulus;
    for (const WeighedTakes& takes : players) {
      started.resize(whole.size());
      for (std::size_t at = 0; at < whole.size(); ++at) {
        started[at] = field.plus(started[at], whole[at]);
      }
      const Series move = one_move(ring, takes);
      whole = ring.multiply(whole, move, std::min<Pile>(whole.size() + move.size() - 2, last) + 1);
    }
  }

  Series started;  ///< The moves of a round that is not finished, which may be none.
  Series whole;
};

Series ordered_plays(const SeriesRing& ring, const Players& players, Pile last) {
  Rounds rounds(ring, players, last);
  rounds.whole.resize(last + 2);
  const Series repeated =
      ring.solve(rounds.whole, last + 1, [](std::size_t, Count sum) { return sum; });
  return ring.multiply(rounds.started, repeated, last + 1);
}

/// The logarithm of the generating function at x = e^-t, or a little more. Where that may not
/// converge, it is infinite.
double log_of_plays(const Players& players, bool ordered, double t) {
  constexpr double negligible = 60;  // All terms beyond e^-60 add up to less than the margin.
  constexpr double margin = 1e-7;
  double started = 0;
  double whole = 1;
  double logarithm = 0;
  for (const WeighedTakes& takes : players) {
    double move = margin;
    for (const auto [low, high, weight, supply] : takes) {
      for (Pile take = low; take <= high && static_cast<double>(take) * t < negligible; ++take) {
        const double exponent = -static_cast<double>(take) * t;
        if (ordered) move += std::exp(exponent);
        if (!ordered) {
          logarithm += std::log(std::expm1(exponent * (static_cast<double>(supply) + 1)) /
                                std::expm1(exponent));
        }
      }
    }
    started += whole;
    whole *= move * (1 + margin);
  }
  if (!ordered) return logarithm * (1 + margin);
  return whole < 1 - margin ? std::log(started / (1 - whole)) : HUGE_VAL;
}

/// No coefficient is negative, so the n-th is at most the series at any x, divided by x^n. That
/// bound is convex in t, and so a ternary search finds a good x.
double most_bits_of_plays(const Players& players, bool ordered, Pile last) {
  const double size = static_cast<double>(last) + 1;
  const auto bound_at = [&](double log_t) {
    return log_of_plays(players, ordered, std::exp(log_t)) + size * std::exp(log_t);
  };
  double low = -std::log(size);
  double high = 1;  // Even the set of all takes converges there.
  for (int round = 0; round < (ordered ? 24 : 10); ++round) {
    const double third = (high - low) / 3;
    bound_at(low + third) < bound_at(high - third) ? high -= third : low += third;
  }
  return bound_at(high) / std::log(2) + 2;
}

Remainders::Needs needs_of_plays(const CountTask& task) {
  // Several players need whole products.
  const std::size_t coefficients = task.players() > 1 ? 2 * task.last() + 1 : task.last() + 1;
  return {SeriesRing::size_for(coefficients), task.table_size(), task.ordered ? 0 : task.last()};
}

std::optional<CountMethod::Price> price_by_series(const CountTask& task) {
  if (!task.wants_all() || (task.ordered ? task.has_supplies() : task.players() > 1) ||
      task.last() >> 26 != 0) {
    return std::nullopt;
  }
  const Remainders::Needs needs = needs_of_plays(task);
  const std::optional<Remainders> plan = Remainders::plan(needs, task.arithmetic.modulus, [&] {
    return 60 + (task.arithmetic.modulus
                     ? 1.5 * estimate_plays(task.context, task.piles.back(), task.ordered).bits
                     : 0);
  });
  if (!plan) return std::nullopt;
  const auto size = static_cast<double>(needs.size);
  const double transforms = 1.5 * (std::log2(size) - 5) * task.table_size() / size +
                            3 * static_cast<double>(task.players());
  return CountMethod::Price{
      plan->transforms() *
          (transforms * SeriesRing::steps_to_transform(needs.size) + 10 * task.table_size() + 1e4),
      3 * task.table_size() + 3 * plan->widest_ring() * size};
}

CountCells count_by_series(const CountTask& task) {
  const Players players = weigh_takes(task);
  const std::optional<Remainders> plan =
      Remainders::plan(needs_of_plays(task), task.arithmetic.modulus,
                       [&] { return most_bits_of_plays(players, task.ordered, task.last()); });
  if (!plan) throw LimitError(LimitError::Cause::memory, "the counts are too long for a series");
  return plan->count(task, [&](const SeriesRing& ring) {
    Series plays = task.ordered ? ordered_plays(ring, players, task.last())
                                : unordered_plays(ring, players[0], task.last());
    for (std::size_t index = 0; index < task.piles.size(); ++index) {
      plays[index] = plays[task.piles[index].pile];
    }
    return plays;
  });
}

/// One coefficient of above / below, for a pile of any size. Multiplying both by below(-x) leaves
/// only even powers below, so only the terms above with the pile's parity matter, and all exponents
/// can be halved. Source: Bostan and Mori, "A simple and fast algorithm for computing the N-th term
/// of a linearly recurrent sequence" (2021).
Count coefficient_of_fraction(const SeriesRing& ring, Series above, Series below, Pile pile) {
  for (; pile > 0; pile /= 2) {
    Series mirrored(below, below.get_allocator());
    for (std::size_t at = 1; at < below.size(); at += 2) {
      mirrored[at] = ring.field().minus(0, below[at]);
    }
    const auto halve = [&](Series& series, std::size_t parity) {
      const Series product = ring.multiply(series, mirrored, 2 * series.size());
      for (std::size_t at = 0; at < series.size(); ++at) series[at] = product[2 * at + parity];
      series.resize(std::min<Pile>(series.size(), pile / 2 + 1));
    };
    halve(above, pile % 2);
    halve(below, 0);
  }
  return above[0];
}

std::size_t size_of_fraction(const CountTask& task) {
  return clamp_to_u64(largest_round(task.context.game, task.last()) + 1);
}

std::optional<CountMethod::Price> price_by_fraction(const CountTask& task) {
  if (!task.wants_all() || !task.ordered || task.has_supplies() || !task.arithmetic.modulus) {
    return std::nullopt;
  }
  const std::size_t terms = size_of_fraction(task);
  if (terms >> 25 != 0) return std::nullopt;
  const std::size_t size = SeriesRing::size_for(2 * terms);
  const auto primes = static_cast<double>(
      SeriesRing::primes_needed(*task.arithmetic.modulus, size, static_cast<double>(terms))
          .value_or(0));
  if (primes == 0) return std::nullopt;
  const auto halvings = static_cast<double>(task.piles.size()) * std::log2(task.table_size());
  const double steps = std::min(6 * primes * SeriesRing::steps_to_transform(size),
                                50 + std::pow(static_cast<double>(terms) + 4, 2));
  return CountMethod::Price{halvings * steps + 1e4, (3 + 2 * primes) * static_cast<double>(size)};
}

CountCells count_by_fraction(const CountTask& task) {
  const Arithmetic& arithmetic = task.arithmetic;
  const std::size_t terms = size_of_fraction(task);
  const SeriesRing ring(arithmetic.modulus.value_or(1), SeriesRing::size_for(2 * terms),
                        static_cast<double>(terms), &arithmetic.budget, arithmetic.meter);
  Rounds rounds(ring, weigh_takes(task), task.last());
  Series& below = rounds.whole;
  for (Count& term : below) term = ring.field().minus(0, term);
  below[0] = 1 % ring.field().modulus;
  rounds.started.resize(below.size());
  return count_each(task, [&](Match match) {
    return CountCells::of(arithmetic,
                          coefficient_of_fraction(ring, {rounds.started, &arithmetic.budget},
                                                  {below, &arithmetic.budget}, match.pile));
  });
}

}  // namespace

const CountMethod by_series{"count by series", price_by_series, count_by_series};
const CountMethod by_fraction{"count by fraction", price_by_fraction, count_by_fraction};

}  // namespace stones::detail
