// The textbook's loops for who wins. Each prints how many piles from 1 to N the starter loses, or
// for `nim` how many have the value 0. Standard input has a count and so many takes, rising, for
// each player. Usage: duel_loops table|sieve|nim N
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

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::string mode = argv[1];
  const std::size_t last = std::stoul(argv[2]);
  const Takes takes = read_takes();
  const Takes replies = read_takes();
  std::vector<char> wins(last + 1);
  std::vector<char> second_wins(replies.empty() ? 0 : last + 1);
  std::vector<std::size_t> values(mode == "nim" ? last + 1 : 0);
  std::vector<std::size_t> seen_at(takes.size() + 2, last + 1);
  std::size_t losses = 0;
  for (std::size_t pile = 0; pile <= last; ++pile) {
    if (mode[0] == 't') {
      wins[pile] = can_win(pile, takes, replies.empty() ? wins : second_wins) ? 1 : 0;
      if (!replies.empty()) second_wins[pile] = can_win(pile, replies, wins) ? 1 : 0;
    } else if (mode[0] == 's' && wins[pile] == 0) {
      for (auto take = takes.begin(); take != takes.end() && pile + *take <= last; ++take)
        wins[pile + *take] = 1;
    } else if (mode[0] == 'n') {
      for (auto take = takes.begin(); take != takes.end() && *take <= pile; ++take)
        seen_at[values[pile - *take]] = pile;
      while (seen_at[values[pile]] == pile) ++values[pile];
      wins[pile] = values[pile] > 0 ? 1 : 0;
    }
    losses += pile > 0 && wins[pile] == 0 ? 1U : 0U;
  }
  std::printf("%zu\n", losses);
}
