#include "counts/remainders.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numbers/factors.hpp"

namespace stones::detail {
namespace {

/// The primes up to `limit` that divide the number.
std::vector<Count> small_primes_of(Count number, Count limit) {
  std::vector<Count> primes;
  for (Count divisor = 2; number > 1 && divisor <= limit;) {
    if (is_prime(number)) divisor = number;
    while (divisor <= limit && number % divisor != 0) divisor += 1 + divisor % 2;
    if (divisor > limit) break;
    primes.push_back(divisor);
    while (number % divisor == 0) number /= divisor;
  }
  return primes;
}

}  // namespace

std::optional<Remainders> Remainders::plan(const Needs& needs, std::optional<Count> modulus,
                                           const std::function<double()>& most_bits) {
  std::optional<Remainders> direct = modulus ? by_factors(needs, *modulus) : std::nullopt;
  if (direct && direct->transforms_ == 1) return direct;
  const double bits = most_bits();
  if (direct && direct->transforms_ <= std::ceil(bits / 30)) return direct;
  std::optional<Remainders> whole = by_primes(needs, bits);
  return whole && !(direct && direct->transforms_ <= whole->transforms_) ? whole : direct;
}

std::optional<Remainders> Remainders::by_factors(const Needs& needs, Count modulus) {
  std::vector<Modulus> factors;
  for (const Count prime : small_primes_of(modulus, needs.largest_divisor)) {
    Count kept = 1;
    for (; modulus % prime == 0; modulus /= prime) kept *= prime;
    Wide working = kept;
    for (Count divisor = needs.largest_divisor; divisor >= prime; divisor /= prime) {
      working *= prime;
    }
    if (working > max_u64) return std::nullopt;
    factors.push_back({kept, static_cast<Count>(working)});
  }
  factors.push_back({modulus, modulus});

  // They are joined for as long as they fit a word.
  Remainders plan(needs);
  Modulus joined{1, 1};
  for (const auto [kept, working] : factors) {
    if (Wide{joined.working} * working > max_u64 && !plan.add(std::exchange(joined, {1, 1}))) {
      return std::nullopt;
    }
    joined = {joined.kept * kept, joined.working * working};
  }
  return plan.add(joined) ? std::optional(plan) : std::nullopt;
}

std::optional<Remainders> Remainders::by_primes(const Needs& needs, double bits) {
  // To put more together would cost more than any table.
  constexpr double most_whole_bits = 1 << 18;
  if (bits > most_whole_bits) return std::nullopt;
  Remainders plan(needs);
  const auto add_prime = [&](Count prime) {
    bits -= std::log2(static_cast<double>(prime));
    return plan.add({prime, prime});
  };
  for (const Count prime :
       Transform::primes_for(needs.size, static_cast<std::size_t>(bits / 28) + 1)) {
    if (bits > 0) add_prime(prime);
  }
  // Once the primes with a transform of their own are used up, large ones give most for the work.
  for (Count number = max_u64 >> 2; bits > 0; number -= 2) {
    if (is_prime(number) && !add_prime(number)) return std::nullopt;
  }
  return plan;
}

bool Remainders::add(Modulus modulus) {
  const auto primes = static_cast<double>(
      SeriesRing::primes_needed(modulus.working, needs_.size, needs_.terms).value_or(0));
  moduli_.push_back(modulus);
  transforms_ += primes;
  widest_ring_ = std::max(widest_ring_, primes);
  return primes > 0;
}

std::vector<Count> Remainders::worth_of_digits(std::size_t end, Modular field) const {
  std::vector<Count> worth(end + 1);
  worth[end] = 1 % field.modulus;
  for (std::size_t digit = 0; digit < end; ++digit) {
    worth[end - digit - 1] = field.times(worth[end - digit], moduli_[digit].kept);
  }
  return worth;
}

/// Garner's method turns each count's remainders into digits, of which number i counts the product
/// of the moduli before it.
CountCells Remainders::count(const CountTask& task,
                             const std::function<Series(const SeriesRing&)>& calculate) const {
  MemoryBudget& budget = task.arithmetic.budget;
  Meter& meter = task.arithmetic.meter;
  const std::size_t places = moduli_.size();
  const std::size_t piles = task.piles.size();
  Series digits(piles * places, &budget);

  // A calculation may hold some dozens of spectra.
  const double ring_bytes = 128 * widest_ring_ * static_cast<double>(needs_.size);
  const auto threads = static_cast<unsigned>(std::clamp<double>(
      static_cast<double>(budget.available()) / ring_bytes, 1, task.context.threads));
  std::vector<std::optional<Series>> results(threads);
  run_tasks(
      {places, threads, threads}, meter,
      [&](const Task& one, Meter& own) {
        results[one.slot].emplace(calculate(
            SeriesRing(moduli_[one.index].working, needs_.size, needs_.terms, &budget, own)));
      },
      [&](const Task& one) {
        const Series remainders = std::exchange(results[one.slot], {}).value_or(Series());
        const Modular field{moduli_[one.index].kept};
        const std::vector<Count> worth = worth_of_digits(one.index, field);
        const Count inverse = field.inverse(worth[0]);
        for (std::size_t pile = 0; pile < piles; ++pile) {
          Count* const own = &digits[pile * places];
          own[one.index] = remainders[pile] < field.modulus ? remainders[pile]
                                                            : remainders[pile] % field.modulus;
          if (one.index == 0) continue;
          own[one.index] = field.times(
              field.minus(own[one.index], field.convolve(own, &worth.back(), one.index)), inverse);
          meter.tick(5 + one.index / 4);
        }
        return true;
      });

  CountCells counts(task.arithmetic, piles);
  if (task.arithmetic.modulus) {
    const Modular field{*task.arithmetic.modulus};
    const std::vector<Count> worth = worth_of_digits(places, field);
    for (std::size_t pile = 0; pile < piles; ++pile) {
      counts.set(pile, field.convolve(&digits[pile * places], &worth.back(), places));
    }
    return counts;
  }
  std::vector<std::uint64_t> words;
  for (std::size_t pile = piles; pile-- > 0;) {  // The last is about the widest.
    words.assign(1, 0);
    for (std::size_t place = places; place-- > 0;) {
      Wide carry = digits[pile * places + place];
      for (std::uint64_t& word : words) {
        carry += Wide{word} * moduli_[place].kept;
        word = static_cast<std::uint64_t>(carry);
        carry >>= 64;
      }
      if (carry != 0) words.push_back(static_cast<std::uint64_t>(carry));
    }
    counts.set_words(pile, words);
    meter.tick(5 + places * words.size() / 4);
  }
  return counts;
}

/// One inverse, that of their product, gives those of all the divisors.
Divider::Divider(const SeriesRing& ring, Count largest_divisor)
    : field_(ring.field()), shared_(ring.zeros(0)), inverses_(ring.zeros(largest_divisor + 1)) {
  for (const Count prime : small_primes_of(field_.modulus, largest_divisor)) {
    shared_.resize(largest_divisor + 1, 1);
    for (Count power = prime; power <= largest_divisor; power *= prime) {
      for (Count divisor = power; divisor <= largest_divisor; divisor += power) {
        shared_[divisor] *= prime;
      }
    }
  }
  const auto rest_of = [&](Count divisor) {
    return shared_.empty() ? divisor : divisor / shared_[divisor];
  };
  Count product = 1;
  for (Count divisor = 1; divisor <= largest_divisor; ++divisor) {
    inverses_[divisor] = product;
    product = field_.times(product, rest_of(divisor));
  }
  Count inverse = field_.inverse(product);
  for (Count divisor = largest_divisor; divisor > 0; --divisor) {
    inverses_[divisor] = field_.times(inverses_[divisor], inverse);
    inverse = field_.times(inverse, rest_of(divisor));
  }
}

}  // namespace stones::detail
