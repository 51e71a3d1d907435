// The baseline for hunts: what a person writes for one entry of the OEIS. It keeps bitsets of the
// whole range, adds a move at a time in blocks of 2^17 piles, and leaves out what is full.
//   plain_sieve N MOVES SET         prints the piles up to N that are no sum of MOVES or fewer
//   plain_sieve N 2 SET primes      the same for a prime, and then a member of SET
// SET is squares, cubes, pentagonal or tetrahedral.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

using Number = std::uint64_t;
using Bits = std::vector<Number>;

constexpr Number block_words = (1 << 17) / 64;
constexpr Number all_ones = ~Number{0};

void set_bit(Bits& bits, Number at) { bits[at / 64] |= Number{1} << at % 64; }
bool has_bit(const Bits& bits, Number at) { return (bits[at / 64] >> at % 64 & 1) != 0; }

std::vector<Number> members(const std::string& set, Number last) {
  std::vector<Number> takes;
  for (Number k = 1;; ++k) {
    const Number take = set == "squares"      ? k * k
                        : set == "cubes"      ? k * k * k
                        : set == "pentagonal" ? k * (3 * k - 1) / 2
                                              : k * (k + 1) * (k + 2) / 6;
    if (take > last) return takes;
    takes.push_back(take);
  }
}

Bits primes(Number words) {
  Bits bits(words, 0xAAAAAAAAAAAAAAAA);
  bits[0] ^= 6;  // 2 is a prime, and 1 is not.
  for (Number prime = 3; prime * prime < 64 * words; prime += 2) {
    if (!has_bit(bits, prime)) continue;
    for (Number at = prime * prime; at < 64 * words; at += 2 * prime) {
      bits[at / 64] &= ~(Number{1} << at % 64);
    }
  }
  return bits;
}

Bits sums_of_two(const std::vector<Number>& takes, Number words) {
  Bits bits(words);
  for (const Number large : takes) {
    set_bit(bits, large);
    for (const Number small : takes) {
      if (small > large || large + small >= 64 * words) break;
      set_bit(bits, large + small);
    }
  }
  return bits;
}

void fill_block(Bits& after, Number start, const Bits& before, const std::vector<Number>& takes) {
  constexpr std::size_t few_words = 16;
  const Number end = start + block_words;
  std::vector<Number> open;  // The words that are not full, once they are few.
  for (const Number take : takes) {
    const Number words = take / 64;
    const Number bits = take % 64;
    if (words >= end) break;
    const auto add = [&](Number at) {
      return after[at] |= before[at - words] << bits | before[at - words - 1] >> 1 >> (63 - bits);
    };
    if (words >= start) after[words] |= before[0] << bits;
    if (!open.empty()) {
      std::erase_if(open, [&](Number at) { return at > words && add(at) == all_ones; });
      if (open.empty()) break;
      continue;
    }
    Number unfilled = words >= start ? block_words : 0;
    for (Number at = std::max(start, words + 1); at < end; ++at) {
      unfilled += add(at) != all_ones ? 1U : 0U;
    }
    if (unfilled == 0) break;
    for (Number at = start; unfilled <= few_words && at < end; ++at) {
      if (after[at] != all_ones) open.push_back(at);
    }
  }
}

Bits with_one_more(const Bits& before, const std::vector<Number>& takes) {
  Bits after = before;
  for (Number start = 0; start < after.size(); start += block_words) {
    fill_block(after, start, before, takes);
  }
  return after;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  const Number last = std::strtoull(argv[1], nullptr, 10);
  const Number words = (last / 64 / block_words + 1) * block_words;
  const std::vector<Number> takes = members(argv[3], 64 * words - 1);
  const bool from_primes = argc > 4;
  Bits reached = from_primes ? primes(words) : sums_of_two(takes, words);
  for (long moves = from_primes ? 1 : 2; moves < std::strtol(argv[2], nullptr, 10); ++moves) {
    reached = with_one_more(reached, takes);
  }
  for (Number pile = 1; pile <= last; ++pile) {
    if (reached[pile / 64] == all_ones) pile |= 63;
    if (!has_bit(reached, pile)) std::printf("%llu\n", static_cast<unsigned long long>(pile));
  }
}
