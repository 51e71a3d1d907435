// Sources: Montgomery (1985) for the products, Sorenson and Webster (2017) for the bases of the
// Miller-Rabin test, Brent (1980) for the rho method, and Hermite and Serret for a prime's squares.
#include "numbers/factors.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <numeric>

namespace stones::detail {
namespace {

constexpr std::array<std::uint64_t, 13> small_primes{2,  3,  5,  7,  11, 13, 17,
                                                     19, 23, 29, 31, 37, 41};
constexpr std::uint64_t four_bases_suffice_below = 3215031751;

std::uint64_t high_half(std::uint64_t a, std::uint64_t b) {
  return static_cast<std::uint64_t>(Wide{a} * b >> 64);
}

Wide high_half(Wide a, Wide b) {
  const Wide low = (a & max_u64) * (b & max_u64);
  const Wide one = (a >> 64) * (b & max_u64) + (low >> 64);
  const Wide other = (a & max_u64) * (b >> 64) + (one & max_u64);
  return (a >> 64) * (b >> 64) + (one >> 64) + (other >> 64);
}

/// Arithmetic modulo an odd number, on residues scaled by 2^(bits of Word).
template <class Word>
class Modulus {
 public:
  explicit Modulus(Word number) : number_(number), inverse_(number), one_((0 - number) % number) {
    for (int round = 0; round < 6; ++round) inverse_ *= 2 - number * inverse_;  // Newton's method.
  }

  [[nodiscard]] Word times(Word a, Word b) const {
    return minus(high_half(a, b), high_half(a * b * inverse_, number_));
  }
  [[nodiscard]] Word minus(Word a, Word b) const { return a < b ? a - b + number_ : a - b; }

  /// base^exponent, scaled, for a small base.
  [[nodiscard]] Word power(std::uint64_t base, Word exponent) const {
    Word scaled = static_cast<Word>(Wide{one_} * base % number_);
    Word result = one_;
    for (; exponent > 0; exponent /= 2, scaled = times(scaled, scaled)) {
      if (exponent % 2 == 1) result = times(result, scaled);
    }
    return result;
  }

  [[nodiscard]] bool is_strong_probable_prime(std::uint64_t base) const {
    Word odd = number_ - 1;
    while (odd % 2 == 0) odd /= 2;
    Word value = power(base, odd);
    if (value == one_) return true;
    for (; odd != number_ - 1; odd *= 2, value = times(value, value)) {
      if (value == number_ - one_) return true;
    }
    return false;
  }

  /// Of a prime that is 1 modulo 4.
  [[nodiscard]] Word root_of_minus_one() const {
    for (std::uint64_t base = 2;; ++base) {
      const Word root = power(base, number_ / 4);
      if (times(root, root) == number_ - one_) return times(root, 1);
    }
  }

  /// Of a composite that is no square.
  [[nodiscard]] Word proper_divisor(std::uint64_t& steps) const {
    for (Word shift = 1;; ++shift) {
      Word hare = 2;
      Word tortoise = 2;
      Word divisor = 1;
      // One gcd serves a whole stretch. If that finds every factor at once, it goes step by step.
      std::uint64_t stretch = 128;
      for (std::uint64_t done = 0, rest_until = stretch; divisor == 1; done += stretch) {
        if (done >= rest_until) {
          tortoise = hare;
          rest_until *= 2;
        }
        Word runner = hare;
        Word product = one_;
        for (std::uint64_t step = 0; step < stretch; ++step) {
          runner = minus(times(runner, runner), shift);
          product = times(product, minus(runner, tortoise));
        }
        steps += stretch * sizeof(Word) / 8;
        divisor = common_divisor(product);
        if (divisor == number_ && stretch > 1) {
          stretch = 1;
          divisor = 1;
        } else {
          hare = runner;
        }
      }
      if (divisor != number_) return divisor;
    }
  }

 private:
  [[nodiscard]] Word common_divisor(Word other) const {
    Word number = number_;
    while (number > max_u64 && other != 0) number = std::exchange(other, number % other);
    if (other == 0) return number;
    return std::gcd(static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(other));
  }

  Word number_;
  Word inverse_;
  Word one_;
};

template <class Use>
auto with_modulus(Wide number, const Use& use) {
  if (number > max_u64) return use(Modulus<Wide>(number));
  return use(Modulus<std::uint64_t>(static_cast<std::uint64_t>(number)));
}

void split(Wide number, std::vector<Wide>& primes, std::uint64_t& steps) {
  if (number == 1) return;
  steps += 200;
  if (is_prime(number)) return primes.push_back(number);
  Wide divisor = square_root(number);
  if (divisor * divisor != number) {
    divisor =
        with_modulus(number, [&](const auto& ring) -> Wide { return ring.proper_divisor(steps); });
  }
  split(divisor, primes, steps);
  split(number / divisor, primes, steps);
}

/// The prime factors, ascending. It gives up, with none, once it sees that a prime which is 3
/// modulo 4 occurs an odd number of times.
std::vector<Wide> factors_of_a_sum(Wide number, std::uint64_t& steps) {
  std::vector<Wide> primes{1};
  for (const std::uint64_t prime : small_primes) {
    const std::size_t before = primes.size();
    for (; number % prime == 0; number /= prime) primes.push_back(prime);
    if (prime % 4 == 3 && (primes.size() - before) % 2 == 1) return {};
  }
  if (number % 4 == 3) return {};
  split(number, primes, steps);
  std::sort(primes.begin(), primes.end());
  return primes;
}

using Point = std::pair<Wide, Wide>;

Point squares_of_prime(Wide prime) {
  if (prime == 2) return {1, 1};
  Wide larger = prime;
  Wide smaller =
      with_modulus(prime, [](const auto& ring) -> Wide { return ring.root_of_minus_one(); });
  const Wide root = square_root(prime);
  while (smaller > root) larger = std::exchange(smaller, larger % smaller);
  return {smaller, square_root(prime - smaller * smaller)};
}

}  // namespace

bool is_prime(Wide number) {
  assert(number < factoring_limit);
  if (number < 2) return false;
  for (const std::uint64_t prime : small_primes) {
    const bool divides =
        number > max_u64 ? number % prime == 0 : static_cast<std::uint64_t>(number) % prime == 0;
    if (divides) return number == prime;
  }
  const std::size_t bases = number < four_bases_suffice_below ? 4 : small_primes.size();
  return with_modulus(number, [&](const auto& ring) {
    return std::all_of(small_primes.begin(), small_primes.begin() + bases,
                       [&](std::uint64_t base) { return ring.is_strong_probable_prime(base); });
  });
}

Wide square_root(Wide number) {
  auto root = static_cast<Wide>(std::sqrt(static_cast<double>(number)));
  while (root * root > number) --root;
  while ((root + 1) * (root + 1) <= number) ++root;
  return root;
}

std::vector<Point> sums_of_two_squares(Wide number, std::uint64_t& steps) {
  assert(number < factoring_limit);
  if (number == 0) return {{0, 0}};
  steps += 30;
  const std::vector<Wide> primes = factors_of_a_sum(number, steps);
  if (primes.empty()) return {};
  std::vector<Point> points{{1, 0}};
  for (std::size_t at = 1; at < primes.size(); ++at) {
    const Wide prime = primes[at];
    if (prime % 4 == 3 && (++at == primes.size() || primes[at] != prime)) return {};
    // (x^2 + y^2)(a^2 + b^2) = (xa + yb)^2 + (xb - ya)^2, and the same with a and b swapped.
    const auto [a, b] = prime % 4 == 3 ? Point{prime, 0} : squares_of_prime(prime);
    std::vector<Point> products;
    for (const auto& [x, y] : points) {
      for (const auto& [c, d] : {Point{a, b}, Point{b, a}}) {
        const Wide sum = x * c + y * d;
        const Wide difference = std::max(x * d, y * c) - std::min(x * d, y * c);
        products.emplace_back(std::max(sum, difference), std::min(sum, difference));
      }
    }
    std::sort(products.begin(), products.end());
    products.erase(std::unique(products.begin(), products.end()), products.end());
    points = std::move(products);
    steps += 100 + 20 * points.size();
  }
  return points;
}

}  // namespace stones::detail
