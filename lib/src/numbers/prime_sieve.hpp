#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace stones::detail {

/// The sieve of Eratosthenes, a segment at a time.
class PrimeSieve {
 public:
  /// For numbers up to `limit`, which is below 2^62. Cost: its square root, in time and bytes.
  PrimeSieve(std::uint64_t limit, std::pmr::memory_resource* memory);

  /// Sets bit i of `bits` where first + i is an odd prime, for i below `size`. It may set more in
  /// the last word. Any number of threads may call it.
  void mark(std::uint64_t first, std::size_t size, std::uint64_t* bits) const;

 private:
  std::pmr::vector<std::uint32_t> primes_;  // The odd ones, up to the square root.
};

}  // namespace stones::detail
