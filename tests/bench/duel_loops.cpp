// The textbook's loops for who wins. Each prints how many piles from 1 to N the starter loses, or
// for `nim` how many have the value 0. Standard input has a count and so many takes, rising, for
// each player. Usage: duel_loops table|sieve|nim N
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

namespace {

using Takes = std::vector<std::size_t>;

Takes read_takes() {
  std::size_t count = 0;
  Takes takes(std::scanf("%zu", &count) == 1 ? count : 0);
  for (std::size_t& take : takes) take = std::scanf("%zu", &take) == 1 ? take : 0;
  return takes;
}

bool can_win(std::size_t pile, const Takes& takes, const std::vector<char>& other_wins) {
  for (const std::size_t take : takes) {
    if (take > pile) break;
    if (other_wins[pile - take] == 0) return true;
  }
  return false;
}

std::vector<char> by_table(std::size_t last, const Takes& takes, const Takes& replies) {
  std::vector<char> wins(last + 1);
  std::vector<char> second_wins(replies.empty() ? 0 : last + 1);
  for (std::size_t pile = 0; pile <= last; ++pile) {
    wins[pile] = can_win(pile, takes, replies.empty() ? wins : second_wins) ? 1 : 0;
    if (!replies.empty()) second_wins[pile] = can_win(pile, replies, wins) ? 1 : 0;
  }
  return wins;
}

std::vector<char> by_sieve(std::size_t last, const Takes& takes) {
  std::vector<char> wins(last + 1);
  for (std::size_t pile = 0; pile <= last; ++pile) {
    if (wins[pile] != 0) continue;
    for (auto take = takes.begin(); take != takes.end() && pile + *take <= last; ++take) {
      wins[pile + *take] = 1;
    }
  }
  return wins;
}

std::vector<std::size_t> nim_values(std::size_t last, const Takes& takes) {
  std::vector<std::size_t> values(last + 1);
  std::vector<std::size_t> seen_at(takes.size() + 2, last + 1);
  for (std::size_t pile = 0; pile <= last; ++pile) {
    for (auto take = takes.begin(); take != takes.end() && *take <= pile; ++take) {
      seen_at[values[pile - *take]] = pile;
    }
    while (seen_at[values[pile]] == pile) ++values[pile];
  }
  return values;
}

template <class Cell>
void print_zeros(const std::vector<Cell>& cells) {
  std::printf("%td\n", std::count(cells.begin() + 1, cells.end(), Cell{0}));
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::string mode = argv[1];
  const std::size_t last = std::stoul(argv[2]);
  const Takes takes = read_takes();
  if (mode == "table") print_zeros(by_table(last, takes, read_takes()));
  if (mode == "sieve") print_zeros(by_sieve(last, takes));
  if (mode == "nim") print_zeros(nim_values(last, takes));
}
