#include "numbers/prime_sieve.hpp"

#include <algorithm>
#include <array>

#include "numbers/factors.hpp"

namespace stones::detail {
namespace {

/// Puts a 0 after each of 32 bits.
std::uint64_t spread_out(std::uint64_t bits) {
  bits = (bits | bits << 16) & 0x0000FFFF0000FFFF;
  bits = (bits | bits << 8) & 0x00FF00FF00FF00FF;
  bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0F;
  bits = (bits | bits << 2) & 0x3333333333333333;
  return (bits | bits << 1) & 0x5555555555555555;
}

/// Sets every `prime`th bit from `at`.
void strike(std::vector<std::uint64_t>& struck, std::size_t at, std::size_t prime) {
  const std::size_t words = struck.size();
  if (prime >= 64) {
    for (; at < 64 * words; at += prime) struck[at / 64] |= std::uint64_t{1} << at % 64;
    return;
  }
  // A small prime has several multiples in a word, in a pattern that only moves.
  std::uint64_t pattern = 0;
  for (std::size_t bit = 0; bit < 64; bit += prime) pattern |= std::uint64_t{1} << bit;
  const std::size_t drift = prime - 64 % prime;
  std::size_t word = at / 64;
  if (word >= words) return;
  struck[word] |= pattern << at % 64;
  for (std::size_t shift = at % 64 % prime; ++word < words;) {
    shift += shift + drift >= prime ? drift - prime : drift;
    struck[word] |= pattern << shift;
  }
}

}  // namespace

PrimeSieve::PrimeSieve(std::uint64_t limit, std::pmr::memory_resource* memory) : primes_(memory) {
  const auto root = static_cast<std::size_t>(square_root(Wide{limit} + 128));
  std::pmr::vector<bool> is_composite(root + 1, false, memory);
  for (std::size_t number = 3; number <= root; number += 2) {
    if (is_composite[number]) continue;
    primes_.push_back(static_cast<std::uint32_t>(number));
    for (std::size_t at = number * number; at <= root; at += 2 * number) is_composite[at] = true;
  }
}

void PrimeSieve::mark(std::uint64_t first, std::size_t size, std::uint64_t* bits) const {
  // Bit i stands for the odd number start + 2i.
  const std::uint64_t start = first | 1;
  const auto words = divide_up<std::size_t>(size, 64);
  std::vector<std::uint64_t> struck(divide_up<std::size_t>(words, 2));
  if (start == 1) struck[0] = 1;
  for (const std::uint64_t prime : primes_) {
    if (prime * prime > first + 64 * words) break;
    const std::uint64_t factor = std::max(divide_up(start, prime) | 1, prime);
    strike(struck, (factor * prime - start) / 2, prime);
  }
  for (std::size_t word = 0; word < words; ++word) {
    bits[word] |= spread_out(~struck[word / 2] >> word % 2 * 32 & 0xFFFFFFFF) << (start - first);
  }
}

}  // namespace stones::detail
