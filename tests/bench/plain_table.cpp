// The textbook table for any rules and question, as one would write it for a contest.
//   plain_table COMMAND N PLAYS COUNT SIDE
//     COMMAND  solve, table, stats, records, last-impossible, or judge for N/1000, 2N/1000, ..., N
//     PLAYS    fewest, most, greedy, cheapest, dearest, any, a number of moves K, or K..
//     COUNT    no, unordered or ordered; counts are modulo 10^9+7
//     SIDE     exactly or at-most
// It reads the number of players, and for each the number of takes, and then for each take its
// size, its supply or 0, and its cost. The takes ascend. It prints what `stones` would.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#pragma GCC diagnostic ignored "-Wsign-conversion"  // Contest code indexes with int.

namespace {

constexpr int modulus = 1'000'000'007;
constexpr int never = 2'000'000'000;

struct Take {
  int size;
  int supply;
  int cost;  // Negative where the most is wanted.
};
using Takes = std::vector<Take>;
using Players = std::vector<Takes>;
using Numbers = std::vector<int>;

// Three kinds of cell. offer() lets in the plays of another cell, made longer at that cost.
struct Least {
  int cost = never;
  static Least start() { return {0}; }
  void offer(Least other, int more) {
    if (other.cost != never) cost = std::min(cost, other.cost + more);
  }
  [[nodiscard]] int value() const { return cost == never ? -1 : std::abs(cost); }
};

struct Ways {
  int plays = 0;
  static Ways start() { return {1}; }
  void offer(Ways other, int /*more*/) { plays = (plays + other.plays) % modulus; }
  [[nodiscard]] int value() const { return plays; }
};

struct BestWays {
  int cost = never;
  int plays = 0;
  static BestWays start() { return {0, 1}; }
  void offer(BestWays other, int more) {
    if (other.cost == never || other.cost + more > cost) return;
    plays = other.cost + more < cost ? other.plays : (plays + other.plays) % modulus;
    cost = other.cost + more;
  }
  [[nodiscard]] int value() const { return plays; }
};

template <class Cell>
Numbers values_of(const std::vector<Cell>& cells) {
  Numbers values;
  values.reserve(cells.size());
  for (const Cell& cell : cells) values.push_back(cell.value());
  return values;
}

/// A play is a first move and a play of the rest.
template <class Cell>
Numbers by_first_move(const Players& players, int last) {
  std::vector<std::vector<Cell>> rows(players.size(), std::vector<Cell>(last + 1));
  for (auto& row : rows) row[0] = Cell::start();
  for (int pile = 1; pile <= last; ++pile) {
    for (std::size_t player = 0; player < players.size(); ++player) {
      const Cell* const next = rows[player + 1 == players.size() ? 0 : player + 1].data();
      Cell cell;
      for (const Take& take : players[player]) {
        if (take.size > pile) break;
        cell.offer(next[pile - take.size], take.cost);
      }
      rows[player][pile] = cell;
    }
  }
  return values_of(rows[0]);
}

/// The knapsack. Only a table without counts may split a supply into powers of two.
template <class Cell>
Numbers by_takes(const Takes& takes, int last, bool splits) {
  std::vector<Cell> row(last + 1);
  row[0] = Cell::start();
  for (const auto [size, supply, cost] : takes) {
    for (int pile = size; supply == 0 && pile <= last; ++pile) {
      row[pile].offer(row[pile - size], cost);
    }
    for (int left = std::min(supply, last / size), copies = 1; splits && left > 0;
         left -= copies, copies = std::min(2 * copies, left)) {
      for (int pile = last; pile >= copies * size; --pile) {
        row[pile].offer(row[pile - copies * size], copies * cost);
      }
    }
    for (int pile = last; !splits && supply > 0 && pile >= size; --pile) {
      for (int copies = 1; copies <= supply && copies * size <= pile; ++copies) {
        row[pile].offer(row[pile - copies * size], copies * cost);
      }
    }
  }
  return values_of(row);
}

/// The plays of exactly so many moves, in any order, a move at a time.
template <class Cell>
std::vector<Cell> in_order(const Players& players, int last, int moves) {
  std::vector<Cell> row(last + 1);
  row[0] = Cell::start();
  for (int move = 0; move < moves; ++move) {
    std::vector<Cell> next(last + 1);
    for (const Take& take : players[move % players.size()]) {
      for (int pile = take.size; pile <= last; ++pile) next[pile].offer(row[pile - take.size], 1);
    }
    row.swap(next);
  }
  return row;
}

/// The fewest moves from so many on: plays of just that many, and then any more.
Numbers from_length(const Players& players, int last, int moves) {
  std::vector<std::vector<Least>> rows(players.size(), std::vector<Least>(last + 1));
  rows[moves % players.size()] = in_order<Least>(players, last, moves);
  std::vector<Least> best(last + 1);
  for (int pile = 1; pile <= last; ++pile) {
    for (std::size_t player = 0; player < players.size(); ++player) {
      Least& cell = rows[player + 1 == players.size() ? 0 : player + 1][pile];
      for (const Take& take : players[player]) {
        if (take.size > pile) break;
        cell.offer(rows[player][pile - take.size], 1);
      }
      best[pile].offer(cell, 0);
    }
  }
  return values_of(best);
}

/// As in_order(), with each player's takes falling: a knapsack with a row for each number of their
/// turns.
template <class Cell>
std::vector<Cell> by_turns(const Players& players, int last, int moves) {
  std::vector<Cell> row(last + 1);
  row[0] = Cell::start();
  const auto count = static_cast<int>(players.size());
  for (int player = 0; player < count; ++player) {
    const int turns = (moves + count - 1 - player) / count;
    std::vector<std::vector<Cell>> rows(turns + 1, std::vector<Cell>(last + 1));
    rows[0] = row;
    for (const auto [size, supply, cost] : players[player]) {
      const auto add = [&, size = size](int turn, int copies) {
        for (int pile = copies * size; pile <= last; ++pile) {
          rows[turn][pile].offer(rows[turn - copies][pile - copies * size], copies);
        }
      };
      for (int turn = 1; supply == 0 && turn <= turns; ++turn) add(turn, 1);
      for (int turn = turns; turn > 0; --turn) {
        for (int copies = 1; copies <= std::min({supply, turn, last / size}); ++copies) {
          add(turn, copies);
        }
      }
    }
    row = rows[turns];
  }
  return row;
}

/// For several players with supplies, or whose takes fall: one length after another.
template <class Cell>
Numbers by_lengths(const Players& players, int last, const std::string& plays) {
  Numbers found(last + 1, Cell{}.value());
  const int none = found[0];
  // A longer play has a larger total than the least of this length.
  for (int moves = 0, open_piles = 1; open_piles > 0; ++moves) {
    const Numbers row = values_of(by_turns<Cell>(players, last, moves));
    open_piles = 0;
    bool has_started = false;
    for (int pile = 0; pile <= last; ++pile) {
      has_started |= row[pile] != none;
      if (plays == "fewest" && found[pile] != none) continue;
      open_piles += has_started ? 1 : 0;
      if (row[pile] == none) continue;
      found[pile] = plays == "any" ? (found[pile] + row[pile]) % modulus : row[pile];
    }
  }
  return found;
}

Numbers greedy_table(const Players& players, int last) {
  std::vector<Numbers> rows(players.size(), Numbers(last + 1));
  std::vector<std::size_t> fitting(players.size());
  for (int pile = 1; pile <= last; ++pile) {
    for (std::size_t player = 0; player < players.size(); ++player) {
      const Takes& takes = players[player];
      std::size_t& fit = fitting[player];
      if (fit < takes.size() && takes[fit].size == pile) ++fit;
      const Numbers& next = rows[player + 1 == players.size() ? 0 : player + 1];
      const int rest = fit == 0 ? -1 : next[pile - takes[fit - 1].size];
      rows[player][pile] = rest < 0 ? -1 : rest + 1;
    }
  }
  return rows[0];
}

/// With supplies, a lone player's greedy play is made for each pile.
Numbers greedy_plays(const Takes& takes, int last) {
  Numbers moves(last + 1);
  for (int pile = 1; pile <= last; ++pile) {
    int rest = pile;
    for (auto take = takes.rbegin(); take != takes.rend() && rest > 0; ++take) {
      if (take->size > rest) continue;
      const int copies = std::min(rest / take->size, take->supply == 0 ? never : take->supply);
      moves[pile] += copies;
      rest -= copies * take->size;
    }
    if (rest > 0) moves[pile] = -1;
  }
  return moves;
}

template <class Cell>
Numbers fill(const Players& players, int last, const std::string& plays, const std::string& count) {
  const bool has_supplies = std::any_of(players.begin(), players.end(), [](const Takes& takes) {
    return std::any_of(takes.begin(), takes.end(), [](Take take) { return take.supply > 0; });
  });
  const bool any_order = !has_supplies && count != "unordered";
  if (plays == "greedy") {
    return has_supplies ? greedy_plays(players[0], last) : greedy_table(players, last);
  }
  if (const auto moves = static_cast<int>(std::strtol(plays.c_str(), nullptr, 10))) {
    if (plays.ends_with("..")) return from_length(players, last, moves);
    return values_of((any_order ? in_order<Cell> : by_turns<Cell>)(players, last, moves));
  }
  if (players.size() == 1 && count != "ordered") {
    return by_takes<Cell>(players[0], last, count == "no");
  }
  return any_order ? by_first_move<Cell>(players, last) : by_lengths<Cell>(players, last, plays);
}

void print_stats(const Numbers& answers, int last) {
  const int most = *std::max_element(answers.begin(), answers.end());
  Numbers piles(most + 2);
  Numbers first(most + 2);
  for (int pile = last; pile > 0; --pile) {
    const int row = answers[pile] < 0 ? most + 1 : answers[pile];
    ++piles[row];
    first[row] = pile;
  }
  std::printf("moves,piles,first\n");
  for (int row = 0; row <= most + 1; ++row) {
    if (piles[row] > 0) std::printf("%d,%d,%d\n", row > most ? -1 : row, piles[row], first[row]);
  }
}

void print(const std::string& command, const Numbers& answers, int last) {
  if (command == "stats") return print_stats(answers, last);
  if (command == "solve") std::printf("%d\n", answers[last]);
  if (command == "judge") {
    for (long step = 1; step <= 1000; ++step) std::printf("%d\n", answers[last * step / 1000]);
  }
  if (command == "table") {
    for (int pile = 1; pile <= last; ++pile) std::printf("%d %d\n", pile, answers[pile]);
  }
  if (command == "records") {
    for (int pile = 1, most = -1; pile <= last; ++pile) {
      if (answers[pile] > most) std::printf("%d %d\n", most = answers[pile], pile);
    }
  }
  if (command == "last-impossible") {
    while (last > 0 && answers[last] >= 0) --last;
    if (last > 0) std::printf("%d\n", last);
  }
}

int read_number() {
  int number = 0;
  if (std::scanf("%d", &number) != 1) std::exit(2);
  return number;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 6) return 2;
  const std::vector<std::string> words(argv, argv + argc);
  const int last = std::stoi(words[2]);
  const std::string& plays = words[3];
  const std::string& count = words[4];
  const bool has_costs = plays == "cheapest" || plays == "dearest";
  const int sign = plays == "most" || plays == "dearest" ? -1 : 1;
  Players players(read_number());
  for (Takes& takes : players) {
    takes.resize(read_number());
    for (Take& take : takes) {
      take = {read_number(), read_number(), read_number()};
      take.cost = sign * (has_costs ? take.cost : 1);
    }
  }
  const bool compares = has_costs || ((plays == "fewest" || plays == "most") &&
                                      (players.size() == 1 || count == "ordered"));
  Numbers answers = count == "no" ? fill<Least>(players, last, plays, count)
                    : compares    ? fill<BestWays>(players, last, plays, count)
                                  : fill<Ways>(players, last, plays, count);
  if (words[5] == "at-most") {
    for (int pile = 1; pile <= last; ++pile) {
      if (answers[pile] < (plays == "dearest" ? answers[pile - 1] : 0)) {
        answers[pile] = answers[pile - 1];
      }
    }
  }
  print(words[1], answers, last);
}
