// The short loops that a specialist would write for one count each. Built at -O2.
//   short_loops sliding N K     ordered ways to make N of 1..K, modulo 10^9+7
//   short_loops distinct N K    partitions of N into K distinct parts, modulo 10^9+7
//   short_loops partitions N    the partition numbers of 1..N modulo 998244353, by Euler's
//   recurrence short_loops primes N        the partitions into primes of 1..N, modulo 10^9+7
//   short_loops goldbach N      the sums of two primes for 1..N
//   short_loops pairs N         the same for N alone
#include <cstdio>
#include <string>
#include <vector>

namespace {

constexpr int usual_modulus = 1'000'000'007;

void print_from_one(const std::vector<int>& counts) {
  for (std::size_t pile = 1; pile < counts.size(); ++pile) {
    std::printf("%zu %d\n", pile, counts[pile]);
  }
}

void sliding(std::size_t last, std::size_t largest) {
  std::vector<int> ways(last + 1);
  ways[0] = 1;
  int window = 0;
  for (std::size_t pile = 1; pile <= last; ++pile) {
    window = (window + ways[pile - 1]) % usual_modulus;
    if (pile > largest) {
      window = (window + usual_modulus - ways[pile - largest - 1]) % usual_modulus;
    }
    ways[pile] = window;
  }
  std::printf("%d\n", ways[last]);
}

/// Less a staircase, these are the partitions whose parts are at most `parts`.
void distinct(std::size_t last, std::size_t parts) {
  std::vector<int> ways(last - parts * (parts + 1) / 2 + 1);
  ways[0] = 1;
  for (std::size_t part = 1; part <= parts; ++part) {
    for (std::size_t pile = part; pile < ways.size(); ++pile) {
      ways[pile] = (ways[pile] + ways[pile - part]) % usual_modulus;
    }
  }
  std::printf("%d\n", ways.back());
}

void partitions(std::size_t last) {
  constexpr long modulus = 998'244'353;
  std::vector<int> ways(last + 1);
  ways[0] = 1;
  for (std::size_t pile = 1; pile <= last; ++pile) {
    long sum = 0;
    for (std::size_t k = 1, step = 1; step <= pile; step += 3 * k + 1, ++k) {
      const long both = long{ways[pile - step]} + (step + k <= pile ? ways[pile - step - k] : 0);
      sum += k % 2 == 1 ? both : -both;
    }
    ways[pile] = static_cast<int>((sum % modulus + modulus) % modulus);
  }
  print_from_one(ways);
}

std::vector<bool> composites(std::size_t last) {
  std::vector<bool> is_composite(last + 1);
  for (std::size_t prime = 2; prime * prime <= last; ++prime) {
    if (is_composite[prime]) continue;
    for (std::size_t at = prime * prime; at <= last; at += prime) is_composite[at] = true;
  }
  return is_composite;
}

std::vector<std::size_t> primes_up_to(std::size_t last) {
  const std::vector<bool> is_composite = composites(last);
  std::vector<std::size_t> primes;
  for (std::size_t number = 2; number <= last; ++number) {
    if (!is_composite[number]) primes.push_back(number);
  }
  return primes;
}

void prime_partitions(std::size_t last) {
  std::vector<int> ways(last + 1);
  ways[0] = 1;
  for (const std::size_t prime : primes_up_to(last)) {
    for (std::size_t pile = prime; pile <= last; ++pile) {
      ways[pile] = (ways[pile] + ways[pile - prime]) % usual_modulus;
    }
  }
  print_from_one(ways);
}

void goldbach(std::size_t last) {
  const std::vector<std::size_t> primes = primes_up_to(last);
  std::vector<int> ways(last + 1);
  for (std::size_t one = 0; one < primes.size(); ++one) {
    for (std::size_t other = one; other < primes.size() && primes[one] + primes[other] <= last;
         ++other) {
      ++ways[primes[one] + primes[other]];
    }
  }
  print_from_one(ways);
}

void pairs(std::size_t pile) {
  const std::vector<bool> is_composite = composites(pile);
  int ways = 0;
  for (std::size_t prime = 2; prime <= pile / 2; ++prime) {
    if (!is_composite[prime] && !is_composite[pile - prime]) ++ways;
  }
  std::printf("%d\n", ways);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const std::string mode = argv[1];
  const std::size_t last = std::stoul(argv[2]);
  const std::size_t other = argc > 3 ? std::stoul(argv[3]) : 0;
  if (mode == "sliding") sliding(last, other);
  if (mode == "distinct") distinct(last, other);
  if (mode == "partitions") partitions(last);
  if (mode == "primes") prime_partitions(last);
  if (mode == "goldbach") goldbach(last);
  if (mode == "pairs") pairs(last);
}
