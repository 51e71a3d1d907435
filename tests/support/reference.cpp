#include "reference.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace stones::test {

Reference::Reference(const Game& game, Pile last)
    : takes_(game.players()), moves_(game.players(), std::vector<Answer>(last + 1)) {
  for (std::size_t player = 0; player < game.players(); ++player) {
    for (Pile take = 1; take <= last; ++take) {
      if (game.moves(player).contains(take)) takes_[player].push_back(take);
    }
    moves_[player][0] = 0;
  }
  for (Pile pile = 1; pile <= last; ++pile) {
    for (std::size_t player = 0; player < game.players(); ++player) {
      const std::vector<Answer>& next = moves_[(player + 1) % game.players()];
      Answer& best = moves_[player][pile];
      for (const Pile take : takes_[player]) {
        if (take > pile) break;
        const Answer& after = next[pile - take];
        if (after && (!best || *after + 1 < *best)) best = *after + 1;
      }
    }
  }
}

std::vector<Takes> Reference::best_plays(Pile pile) const {
  std::vector<Takes> plays;
  Takes play;
  if (at(pile)) extend(play, pile, plays);
  return plays;
}

void Reference::extend(Takes& play, Pile pile, std::vector<Takes>& plays) const {
  if (pile == 0) return plays.push_back(play);
  const std::size_t players = takes_.size();
  const std::size_t mover = play.size() % players;
  for (auto take = takes_[mover].rbegin(); take != takes_[mover].rend(); ++take) {
    if (*take > pile || (play.size() >= players && *take > play[play.size() - players])) continue;
    const Answer after = at(pile - *take, (mover + 1) % players);
    if (!after || *after + 1 != at(pile, mover)) continue;
    play.push_back(*take);
    extend(play, pile - *take, plays);
    play.pop_back();
  }
}

namespace {

void extend_with_stock(const Game& game, Takes& play, Pile pile, Count length,
                       std::vector<Takes>& plays) {
  if (play.size() == length || pile == 0) {
    if (play.size() == length && pile == 0) plays.push_back(play);
    return;
  }
  const std::size_t players = game.players();
  const MoveSet& set = game.moves(play.size() % players);
  const Pile limit = play.size() < players ? pile : std::min(pile, play[play.size() - players]);
  for (auto take = set.largest_up_to(limit); take; take = set.largest_up_to(*take - 1)) {
    Count used = 0;
    for (std::size_t move = play.size() % players; move < play.size(); move += players) {
      used += play[move] == *take ? 1U : 0U;
    }
    if (used >= set.supply(*take).value_or(largest)) continue;
    play.push_back(*take);
    extend_with_stock(game, play, pile - *take, length, plays);
    play.pop_back();
  }
}

}  // namespace

std::vector<Takes> plays_by_brute_force(const Game& game, Pile pile) {
  std::vector<Takes> plays;
  Takes play;
  for (Count length = 0; length <= pile && plays.empty(); ++length) {
    extend_with_stock(game, play, pile, length, plays);
  }
  return plays;
}

Answer plain_greedy(const Game& game, Pile pile) {
  std::map<std::pair<std::size_t, Pile>, Count> used;
  Count moves = 0;
  for (; pile > 0; ++moves) {
    const std::size_t player = moves % game.players();
    const MoveSet& set = game.moves(player);
    auto take = set.largest_up_to(pile);
    while (take && used[{player, *take}]++ >= set.supply(*take).value_or(largest)) {
      take = set.largest_up_to(*take - 1);
    }
    if (!take) return std::nullopt;
    pile -= *take;
  }
  return moves;
}

Game game_of(const std::vector<std::string>& sets) {
  std::vector<MoveSet> players;
  players.reserve(sets.size());
  for (const std::string& set : sets) players.push_back(MoveSet::parse(set, {}));
  return Game(players);
}

Takes takes_of(const Play& play) {
  Takes takes;
  play.for_each_move([&](const Move& move) { takes.push_back(move.take); });
  return takes;
}

bool is_legal(const Game& game, const Play& play) {
  __uint128_t total = 0;
  for (std::size_t player = 0; player < game.players(); ++player) {
    Count turns = 0;
    for (const TakeRun& run : play.tally(player)) {
      if (run.times > game.moves(player).supply(run.take).value_or(largest)) return false;
      total += __uint128_t{run.take} * run.times;
      turns += run.times;
    }
    const Count extra = player < play.moves() % game.players() ? 1 : 0;
    if (turns != play.moves() / game.players() + extra) return false;
  }
  return total == play.pile();
}

std::vector<Answer> answers_of(Solver& solver, Pile first, Pile last) {
  std::vector<Answer> answers;
  solver.for_each_block(first, last, [&](const Block& block) {
    block.for_each([&](Pile pile, Answer moves) {
      if (pile != first + answers.size()) throw std::logic_error("piles came out of order");
      answers.push_back(moves);
    });
  });
  return answers;
}

std::vector<std::string> Dice::sets(Pile most_players, Pile size) {
  constexpr std::array<const char*, 9> families{
      "2^k", "3^k", "2*3^k", "squares", "cubes", "triangular", "fibonacci", "factorials", "primes"};
  const Pile divisor = between(0, 3) == 0 ? between(2, 4) : 1;
  const bool finite = between(0, 1) == 0;
  std::vector<std::string> players(between(1, most_players));
  for (std::string& set : players) {
    set = between(0, 2) == 0 ? std::to_string(divisor) : std::to_string(divisor * between(1, size));
    for (Pile terms = between(0, 3); terms > 0; --terms) {
      const Pile take = divisor * between(1, size);
      const Pile kind = between(finite ? 1 : 0, 5);
      set.append(",").append(kind == 0 ? families[between(0, 8)] : std::to_string(take));
      if (kind == 1) set.append("..").append(std::to_string(take + between(0, size / 2)));
    }
  }
  return players;
}

std::vector<std::string> Dice::any_sets(Pile most_players, Pile size, bool supplies) {
  constexpr std::array<const char*, 14> families{
      "2^k",         "2^k-1",   "3*2^k+1",   "2^a*3^b",   "squares",    "cubes",  "triangular",
      "k*(3*k-1)/2", "2*k^2+3", "(k-3)^2+2", "fibonacci", "factorials", "primes", "k^3+k"};
  const auto number = [&](Pile most) { return std::to_string(between(1, most)); };
  std::vector<std::string> players(between(1, most_players));
  for (std::string& set : players) {
    for (Pile terms = between(1, 3); terms > 0; --terms) {
      const Pile kind = between(0, 7);
      const Pile low = between(1, size);
      std::string term = std::to_string(low);
      if (kind < 2) term = families[between(0, families.size() - 1)];
      if (kind == 2) term.append("..").append(std::to_string(low + between(0, size)));
      if (kind == 3) term.append("+k*").append(number(size));
      if (supplies && between(0, 3) > 0) {
        term = std::string("[").append(term).append("]:").append(number(3));
      }
      set.append(set.empty() ? "" : ",").append(term);
    }
  }
  if (between(0, 7) == 0) players.back() = players.front();
  return players;
}

}  // namespace stones::test
