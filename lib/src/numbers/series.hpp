#pragma once

#include <functional>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "numbers/modular.hpp"
#include "numbers/transform.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// The leading coefficients of a power series, modulo a number.
using Series = std::pmr::vector<Count>;

/// Multiplies series modulo any number, in size * log(size) steps. Unless the modulus has a
/// transform of its own, it finds the whole coefficients from their remainders by several primes.
class SeriesRing {
 public:
  /// A polynomial modulo x^size - 1, transformed by each prime in turn.
  using Spectrum = std::pmr::vector<std::uint32_t>;

  /// The size of the transform that holds so many coefficients.
  static std::size_t size_for(std::size_t coefficients);

  /// How many primes it takes if no coefficient is a sum of more than `terms` products. Nothing if
  /// too few suit that size.
  static std::optional<std::size_t> primes_needed(Count modulus, std::size_t size, double terms);

  /// About the steps of one transform, either way, for one prime.
  static double steps_to_transform(std::size_t size);

  /// primes_needed() must have an answer.
  SeriesRing(Count modulus, std::size_t largest_size, double terms,
             std::pmr::memory_resource* memory, Meter& meter);

  [[nodiscard]] Modular field() const { return field_; }
  [[nodiscard]] Meter& meter() const { return meter_; }
  [[nodiscard]] Series zeros(std::size_t size) const { return Series(size, memory_); }

  /// The first `size` coefficients of the product. The whole product must fit the largest size.
  [[nodiscard]] Series multiply(const Series& one, const Series& other, std::size_t size) const;

  /// The series of that size with a[0] = 1 and a[n] = finish(n, the sum of weights[k] * a[n - k]
  /// for k from 1). It must fit the largest size. Cost: size * log(size)^2.
  [[nodiscard]] Series solve(const Series& weights, std::size_t size,
                             const std::function<Count(std::size_t, Count)>& finish) const;

  [[nodiscard]] Spectrum transform(std::span<const Count> series, std::size_t size) const;

  /// An empty `sum` stands for zero.
  void add_product(Spectrum& sum, const Spectrum& one, const Spectrum& other) const;

  /// Adds the coefficients from number `first` on to `sums`.
  void add_coefficients(Spectrum spectrum, std::size_t first, std::span<Count> sums) const;

 private:
  Modular field_;
  std::pmr::memory_resource* memory_;
  Meter& meter_;
  std::vector<Transform> transforms_;
  std::vector<std::vector<std::uint32_t>> inverses_;  // Modulo each prime, of those before it.
};

}  // namespace stones::detail
