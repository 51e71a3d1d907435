#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace stones::detail {

/// The number-theoretic transform modulo one prime. It turns a polynomial into its values at the
/// roots of unity, where a product is taken value by value. All numbers are below the prime, and
/// all sizes are powers of two from smallest_size up.
class Transform {
 public:
  using Values = std::span<std::uint32_t>;

  static constexpr std::size_t smallest_size = 16;

  /// Whether that modulus has a transform of this size: a prime below 2^31 that is 1 modulo it.
  static bool suits(std::uint64_t modulus, std::size_t size);

  /// The largest `count` primes that suit the size, or as many as lie above 2^28.
  static std::vector<std::uint32_t> primes_for(std::size_t size, std::size_t count);

  Transform(std::uint32_t prime, std::size_t largest_size, std::pmr::memory_resource* memory);

  [[nodiscard]] std::uint32_t prime() const { return prime_; }

  /// The values come in an order of its own. Cost: size * log(size) / vector lanes.
  void forward(Values values) const;

  /// Undoes forward(), except that all numbers come out times the size, and that number i comes out
  /// at -i modulo the size.
  void backward(Values values) const;

  /// Adds one[i] * other[i] to sums[i].
  void add_products(Values sums, const std::uint32_t* one, const std::uint32_t* other) const;

  /// Makes values[i] into (values[i] - less[i]) * factor; `less` may be null, or above the prime.
  void scale(Values values, const std::uint32_t* less, std::uint32_t factor) const;

 private:
  std::uint32_t prime_;
  std::pmr::vector<std::uint32_t> roots_;
};

}  // namespace stones::detail
