#include "numbers/series.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace stones::detail {
namespace {

/// Up to this many coefficients, to multiply each by each is quicker than a transform.
constexpr std::size_t longest_direct_product = 32;

/// Each is 1 modulo 2^25 at least. Together they hold a sum of 2^50 products of any coefficients.
constexpr std::array<std::uint32_t, 6> usual_primes{2'013'265'921, 1'811'939'329, 2'113'929'217,
                                                    1'711'276'033, 1'107'296'257, 469'762'049};

/// Their product exceeds every coefficient. Empty if there are no such primes.
std::vector<std::uint32_t> series_primes(Count modulus, std::size_t size, double terms) {
  if (Transform::suits(modulus, size)) return {static_cast<std::uint32_t>(modulus)};
  double bits = 2 * std::log2(static_cast<double>(modulus)) + std::log2(terms) + 0.01;
  std::vector<std::uint32_t> primes;
  for (const std::uint32_t prime : usual_primes) {
    if (prime % size != 1) continue;
    primes.push_back(prime);
    bits -= std::log2(prime);
    if (bits < 0) return primes;
  }
  return {};
}

}  // namespace

std::size_t SeriesRing::size_for(std::size_t coefficients) {
  return std::bit_ceil(std::max(coefficients, 2 * longest_direct_product));
}

std::optional<std::size_t> SeriesRing::primes_needed(Count modulus, std::size_t size,
                                                     double terms) {
  const std::size_t primes = series_primes(modulus, size, terms).size();
  return primes > 0 ? std::optional(primes) : std::nullopt;
}

double SeriesRing::steps_to_transform(std::size_t size) {
  return static_cast<double>(size) * (std::log2(static_cast<double>(size)) / 20 + 0.4);
}

SeriesRing::SeriesRing(Count modulus, std::size_t largest_size, double terms,
                       std::pmr::memory_resource* memory, Meter& meter)
    : field_{modulus}, memory_(memory), meter_(meter) {
  for (const std::uint32_t prime : series_primes(modulus, largest_size, terms)) {
    std::vector<std::uint32_t>& inverses = inverses_.emplace_back();
    for (const Transform& earlier : transforms_) {
      inverses.push_back(static_cast<std::uint32_t>(Modular{prime}.inverse(earlier.prime())));
    }
    transforms_.emplace_back(prime, largest_size, memory);
  }
}

Series SeriesRing::multiply(const Series& one, const Series& other, std::size_t size) const {
  Series product = zeros(size);
  size = std::min(size, one.size() + other.size() - 1);
  if (const std::size_t shorter = std::min(one.size(), other.size());
      shorter <= longest_direct_product) {
    for (std::size_t degree = 0; degree < size; ++degree) {
      const std::size_t first = subtract_to_zero(degree + 1, other.size());
      product[degree] = field_.convolve(&one[first], &other[degree - first],
                                        std::min(degree + 1, one.size()) - first);
    }
    meter_.tick(size * (shorter / 4 + 2) + 20);
    return product;
  }
  const std::size_t whole = size_for(one.size() + other.size() - 1);
  Spectrum spectrum(memory_);
  add_product(spectrum, transform(one, whole), transform(other, whole));
  add_coefficients(std::move(spectrum), 0, {product.data(), size});
  return product;
}

/// Each pair of an earlier and a later coefficient is parted by one multiple of a largest power of
/// two. So at each such multiple, the block before it adds its share to the block after it.
Series SeriesRing::solve(const Series& weights, std::size_t size,
                         const std::function<Count(std::size_t, Count)>& finish) const {
  Series series = zeros(size);
  series[0] = 1 % field_.modulus;
  std::vector<Spectrum> weights_by_level;
  for (std::size_t at = 1; at < size; ++at) {
    const std::size_t near = at % longest_direct_product;
    if (near == 0) {
      const std::size_t block = at & -at;
      const auto level = static_cast<std::size_t>(std::countr_zero(block / longest_direct_product));
      if (level == weights_by_level.size()) {
        weights_by_level.push_back(
            transform({weights.data(), std::min(2 * block, size)}, 2 * block));
      }
      // What passes the end of the transform wraps round into its first half, which is not used.
      Spectrum share(memory_);
      add_product(share, transform({&series[at - block], block}, 2 * block),
                  weights_by_level[level]);
      add_coefficients(std::move(share), block, {&series[at], std::min(block, size - at)});
      meter_.tick(10 * longest_direct_product);
    }
    series[at] =
        finish(at, field_.plus(series[at], field_.convolve(&weights[1], &series[at - 1], near)));
  }
  return series;
}

SeriesRing::Spectrum SeriesRing::transform(std::span<const Count> series, std::size_t size) const {
  Spectrum spectrum(transforms_.size() * size, memory_);
  std::uint32_t* values = spectrum.data();
  for (const Transform& transform : transforms_) {
    const Count prime = transform.prime();
    if (field_.modulus <= prime) {
      std::transform(series.begin(), series.end(), values,
                     [](Count number) { return static_cast<std::uint32_t>(number); });
    } else {
      std::transform(series.begin(), series.end(), values,
                     [prime](Count number) { return static_cast<std::uint32_t>(number % prime); });
    }
    transform.forward({values, size});
    values += size;
    meter_.tick(static_cast<Steps>(steps_to_transform(size)));
  }
  return spectrum;
}

void SeriesRing::add_product(Spectrum& sum, const Spectrum& one, const Spectrum& other) const {
  sum.resize(one.size());
  const std::size_t size = one.size() / transforms_.size();
  for (std::size_t index = 0; index < transforms_.size(); ++index) {
    transforms_[index].add_products({&sum[index * size], size}, &one[index * size],
                                    &other[index * size]);
  }
  meter_.tick(sum.size() / 4);
}

/// Garner's method turns the remainders into the digits of a number in which digit i counts the
/// product of the primes before it.
void SeriesRing::add_coefficients(Spectrum spectrum, std::size_t first,
                                  std::span<Count> sums) const {
  const std::size_t primes = transforms_.size();
  const std::size_t size = spectrum.size() / primes;
  std::array<Count, usual_primes.size() + 1> worth{1};
  for (std::size_t index = 0; index < primes; ++index) {
    const Transform& transform = transforms_[index];
    const Transform::Values digits(&spectrum[index * size], size);
    transform.backward(digits);
    const std::uint32_t prime = transform.prime();
    transform.scale(digits, nullptr, prime - static_cast<std::uint32_t>(prime / size));  // 1 / size
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      transform.scale(digits, &spectrum[earlier * size], inverses_[index][earlier]);
    }
    worth[index + 1] = field_.times(worth[index], prime);
    meter_.tick(static_cast<Steps>(steps_to_transform(size)));
  }
  const Modular field = field_;
  const bool is_own_prime = transforms_[0].prime() == field.modulus && primes == 1;
  for (std::size_t at = 0; at < sums.size(); ++at) {
    const std::uint32_t* const digits = &spectrum[(size - first - at) & (size - 1)];
    Wide sum = sums[at];
    for (std::size_t index = 0; !is_own_prime && index < primes; ++index) {
      sum += Wide{digits[index * size]} * worth[index];
    }
    sums[at] = is_own_prime ? field.plus(sums[at], *digits) : field.reduce(sum);
  }
}

}  // namespace stones::detail
