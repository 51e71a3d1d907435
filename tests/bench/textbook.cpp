// The baselines: what people write today. Built at -O2, with nothing but scanf and printf.
//   textbook judge        reads T and T piles up to 10^4
//   textbook fill N       fills the table to N
//   textbook csv N        and prints it
//   textbook squares N    prints the fewest squares for 1..N
//   textbook knapsack N   reads coins with their supplies, and prints the fewest for 1..N
//   textbook ways N       reads coins, and prints the ways to pay 1..N modulo 10^9+7
//   textbook costs N      reads takes with their costs, and prints the least cost for 1..N
//   textbook unbounded N  reads weights with their values, and prints the most that fits in N
//   textbook subsets      reads T and T piles, for distinct powers of 2 and factorials
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

struct Row {
  int alice;
  int bob;
};

Row* fill(int size) {
  auto* const rows =
      static_cast<Row*>(std::calloc(static_cast<std::size_t>(size) + 1, sizeof(Row)));
  if (rows == nullptr) std::abort();
  for (int pile = 1; pile <= size; ++pile) {
    int alice = pile;
    int bob = pile;
    for (int take = 1; take <= pile; take *= 2) {
      if (rows[pile - take].bob + 1 < alice) alice = rows[pile - take].bob + 1;
    }
    for (int take = 1; take <= pile; take *= 3) {
      if (rows[pile - take].alice + 1 < bob) bob = rows[pile - take].alice + 1;
    }
    rows[pile] = {alice, bob};
  }
  return rows;
}

void judge() {
  constexpr int limit = 10000;
  Row* const rows = fill(limit);
  int cases = 0;
  int pile = 0;
  if (std::scanf("%d", &cases) != 1) cases = 0;
  while (cases-- > 0 && std::scanf("%d", &pile) == 1 && pile >= 0 && pile <= limit) {
    std::printf("%d\n", rows[pile].alice);
  }
  std::free(rows);
}

void table(int size, bool print_all) {
  Row* const rows = fill(size);
  std::printf("n,moves\n");
  for (int pile = print_all ? 1 : size; pile <= size; ++pile) {
    std::printf("%d,%d\n", pile, rows[pile].alice);
  }
  std::free(rows);
}

void squares(int size) {
  auto* const fewest =
      static_cast<int*>(std::calloc(static_cast<std::size_t>(size) + 1, sizeof(int)));
  if (fewest == nullptr) std::abort();
  for (int pile = 1; pile <= size; ++pile) {
    int best = pile;
    for (int root = 1; root * root <= pile; ++root) {
      if (fewest[pile - root * root] + 1 < best) best = fewest[pile - root * root] + 1;
    }
    fewest[pile] = best;
    std::printf("%d %d\n", pile, best);
  }
  std::free(fewest);
}

void knapsack(int size) {
  const int never = size + 1;
  std::vector<int> table(static_cast<std::size_t>(size) + 1, never);
  int* const fewest = table.data();
  fewest[0] = 0;
  for (int coin = 0, left = 0; std::scanf("%d %d", &coin, &left) == 2;) {
    for (int copies = 1; left > 0; left -= copies, copies = std::min(2 * copies, left)) {
      for (int pile = size; pile >= coin * copies; --pile) {
        fewest[pile] = std::min(fewest[pile], fewest[pile - coin * copies] + copies);
      }
    }
  }
  for (int pile = 1; pile <= size; ++pile) {
    std::printf("%d %d\n", pile, fewest[pile] == never ? -1 : fewest[pile]);
  }
}

void ways(int size) {
  std::vector<int> table(static_cast<std::size_t>(size) + 1);
  int* const count = table.data();
  count[0] = 1;
  for (int coin = 0; std::scanf("%d", &coin) == 1;) {
    for (int pile = coin; pile <= size; ++pile) {
      count[pile] = (count[pile] + count[pile - coin]) % 1'000'000'007;
    }
  }
  for (int pile = 1; pile <= size; ++pile) std::printf("%d %d\n", pile, count[pile]);
}

void costs(int size) {
  constexpr int never = 1'000'000'000;
  std::vector<int> table(static_cast<std::size_t>(size) + 1, never);
  int* const least = table.data();
  least[0] = 0;
  for (int take = 0, cost = 0; std::scanf("%d %d", &take, &cost) == 2;) {
    for (int pile = take; pile <= size; ++pile) {
      least[pile] = std::min(least[pile], least[pile - take] + cost);
    }
  }
  for (int pile = 1; pile <= size; ++pile) {
    std::printf("%d %d\n", pile, least[pile] == never ? -1 : least[pile]);
  }
}

void unbounded(int size) {
  std::vector<int> table(static_cast<std::size_t>(size) + 1);
  int* const most = table.data();
  for (int weight = 0, value = 0; std::scanf("%d %d", &weight, &value) == 2;) {
    for (int room = weight; room <= size; ++room) {
      most[room] = std::max(most[room], most[room - weight] + value);
    }
  }
  std::printf("%d\n", most[size]);
}

void subsets() {
  std::vector<long long> factorials{6};
  while (factorials.size() < 12) {
    factorials.push_back(factorials.back() * static_cast<long long>(factorials.size() + 3));
  }
  int cases = 0;
  if (std::scanf("%d", &cases) != 1) cases = 0;
  for (long long pile = 0; cases-- > 0 && std::scanf("%lld", &pile) == 1;) {
    int best = 64;
    for (unsigned subset = 0; subset < 1U << 12; ++subset) {
      long long rest = pile;
      for (unsigned at = 0; at < 12; ++at) rest -= (subset >> at & 1) != 0 ? factorials[at] : 0;
      if (rest < 0) continue;
      best = std::min(best, __builtin_popcount(subset) +
                                __builtin_popcountll(static_cast<unsigned long long>(rest)));
    }
    std::printf("%d\n", best);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const auto is_mode = [&](const char* mode) {
    return argc > 1 && std::strcmp(argv[1], mode) == 0;
  };
  const long size = argc > 2 ? std::strtol(argv[2], nullptr, 10) : 0;
  if (size < 0 || size > 500'000'000) return 2;  // A larger power of 3 would overflow an int.
  if (is_mode("judge")) {
    judge();
  } else if (is_mode("subsets")) {
    subsets();
  } else if (is_mode("knapsack")) {
    knapsack(static_cast<int>(size));
  } else if (is_mode("ways")) {
    ways(static_cast<int>(size));
  } else if (is_mode("costs")) {
    costs(static_cast<int>(size));
  } else if (is_mode("unbounded")) {
    unbounded(static_cast<int>(size));
  } else if (is_mode("squares")) {
    squares(static_cast<int>(size));
  } else {
    table(static_cast<int>(size), is_mode("csv"));
  }
}
