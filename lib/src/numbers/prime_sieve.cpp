#include "numbers/prime_sieve.hpp"

#include <algorithm>
#include <array>

#include "numbers/factors.hpp"

namespace stones::detail {
namespace {

// Byte i stands for the numbers from 30i on, with a bit for each that 2, 3 and 5 do not divide.
constexpr std::array<std::uint64_t, 8> spokes{1, 7, 11, 13, 17, 19, 23, 29};

constexpr std::array<std::uint8_t, 30> bit_of_residue = [] {
  std::array<std::uint8_t, 30> bits{};
  for (std::size_t at = 0; at < 8; ++at) bits[spokes[at]] = static_cast<std::uint8_t>(1U << at);
  return bits;
}();

/// For each byte, the numbers that it leaves unstruck, as 30 bits.
constexpr std::array<std::uint32_t, 256> unstruck = [] {
  std::array<std::uint32_t, 256> numbers{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    for (std::size_t at = 0; at < 8; ++at) numbers[byte] |= (~byte >> at & 1U) << spokes[at];
  }
  return numbers;
}();

/// Strikes the prime's multiples from about its square on, and maybe the prime itself. `struck` has
/// the bytes from `origin` on, and one to spare for the strikes that miss.
void strike(std::uint8_t* struck, std::uint64_t origin, std::uint64_t size, std::uint64_t prime) {
  if (prime > 2 * size) {  // It has less than half a round here.
    for (std::uint64_t multiple = (divide_up(30 * origin, prime) | 1) * prime;
         multiple / 30 < origin + size; multiple += 2 * prime) {
      struck[multiple / 30 - origin] |= bit_of_residue[multiple % 30];
    }
    return;
  }
  // A round is the multiples by 30 consecutive factors, so the next lies `prime` bytes on.
  std::array<std::uint64_t, 8> offsets{};
  std::array<std::uint8_t, 8> bits{};
#pragma GCC unroll 8
  for (std::size_t at = 0; at < 8; ++at) {
    offsets[at] = prime * spokes[at] / 30;
    bits[at] = bit_of_residue[prime * spokes[at] % 30];
  }
  // The first round may start before the origin, and then the offsets that wrap are misses.
  std::uint64_t round = std::max(origin / prime, prime / 30) * prime - origin;
  const auto strike_up_to = [&](std::uint64_t spare) {
#pragma GCC unroll 8
    for (std::size_t at = 0; at < 8; ++at) struck[std::min(round + offsets[at], spare)] |= bits[at];
    round += prime;
  };
  strike_up_to(size);
  while (round + prime <= size) strike_up_to(max_u64);
  if (round < size) strike_up_to(size);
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
  const auto words = divide_up<std::size_t>(size, 64);
  const std::uint64_t end = first + 64 * words;
  const std::uint64_t origin = first / 30;
  const std::size_t bytes = end / 30 - origin + 2;
  std::vector<std::uint8_t> struck(bytes + 3);
  if (origin == 0) struck[0] = bit_of_residue[1];
  for (const std::uint64_t prime : primes_) {
    if (prime * prime > end) break;
    if (prime > 5) strike(struck.data(), origin, bytes, prime);
  }

  // Four bytes hold 120 numbers, which cover a word wherever it starts in the first.
  for (std::size_t word = 0; word < words; ++word) {
    const std::uint64_t start = first % 30 + 64 * word;
    const std::uint8_t* const four = &struck[start / 30];
    const std::uint64_t low = unstruck[four[0]] | std::uint64_t{unstruck[four[1]]} << 30;
    const std::uint64_t high = unstruck[four[2]] | std::uint64_t{unstruck[four[3]]} << 30;
    bits[word] |= low >> start % 30 | high << (60 - start % 30);
  }
  for (auto prime = std::lower_bound(primes_.begin(), primes_.end(), first);
       prime != primes_.end() && *prime < end; ++prime) {
    bits[(*prime - first) / 64] |= std::uint64_t{1} << (*prime - first) % 64;
  }
}

}  // namespace stones::detail
