#include <doctest/doctest.h>

#include <algorithm>

#include "reference.hpp"
#include "rig.hpp"
#include "search/coin_search.hpp"
#include "search/power_search.hpp"

namespace stones::test {
namespace {

using detail::CoinSearch;
using detail::PowerGame;
using detail::PowerSearch;

/// Every pile up to 600, then a sample of those up to `last`.
void check_search(detail::Search& search, const Game& game, Pile last, Rig& rig) {
  const Reference reference(game, last);
  Dice dice(3);
  for (Pile tried = 1; tried <= 1200; ++tried) {
    const Pile pile = tried <= 600 ? tried : dice.between(1, last);
    const std::size_t mover = dice.between(0, game.players() - 1);
    const Answer found = search.fewest({pile, mover}, 1, rig.watch);
    if (found != reference.at(pile, mover)) {
      FAIL("pile ", pile, " mover ", mover, ": ", shown(found));
    }
  }
}

void check_power_search(const Game& game, Pile last) {
  Rig rig;
  const PowerGame powers = PowerGame::recognise(game).value();
  PowerSearch search(powers, rig.caches);
  check_search(search, game, last, rig);
}

TEST_CASE("the search for powers matches the reference") {
  for (const Takes& bases : std::vector<Takes>{{2, 3},
                                               {3, 2, 3},
                                               {2},
                                               {7, 7},
                                               {3, 5},
                                               {2, 3, 5},
                                               {4, 8},
                                               {2, 4, 8},
                                               {10, 7},
                                               {100, 101},
                                               {335, 2760},
                                               {2, 1000},
                                               {6, 5, 4, 3, 2},
                                               {2, Pile{1} << 63}}) {
    INFO(joined(bases));
    check_power_search(Game::from_bases(bases), 40000);
  }
}

TEST_CASE("the search for powers matches the reference for random bases and a largest take") {
  Dice dice(4);
  for (int round = 0; round < 25; ++round) {
    Takes bases(dice.between(1, 4));
    for (Pile& base : bases) base = dice.between(2, 12);
    const Pile max_take = dice.between(1, 500);
    INFO(joined(bases), max_take);
    check_power_search(Game::from_bases(bases).with_max_take(max_take), 5000);
  }
}

TEST_CASE("the search for bases 2 and 3 matches the general search on large piles") {
  Rig rig;
  const PowerGame tuned_game = PowerGame::recognise(Game()).value();
  PowerGame general_game = tuned_game;  // Out of order, the teams do not get the tuned search.
  std::reverse(general_game.teams.begin(), general_game.teams.end());
  PowerSearch tuned(tuned_game, rig.caches);
  PowerSearch general(general_game, rig.caches);
  Dice dice(5);
  for (int round = 0; round < 60; ++round) {
    Pile pile = dice.with_bits(dice.between(round < 10 ? 62 : 30, 64));
    if (round % 2 == 1) {
      // Nearly all moves above the cut: only the list finds such a play.
      pile = dice.between(0, 3);
      for (Pile moves = dice.between(7, 8); moves > 0; --moves) {
        pile += (Pile{1} << dice.between(32, 59)) + detail::powers_of_three[dice.between(21, 37)];
      }
    }
    const detail::Position position{pile, dice.between(0, 1)};
    CHECK_MESSAGE(tuned.fewest(position, 1, rig.watch) == general.fewest(position, 1, rig.watch),
                  pile);
  }
}

TEST_CASE("a player may have to split a large move") {
  Rig rig;
  const PowerGame game = PowerGame::recognise(Game()).value();
  CHECK(PowerSearch(game, rig.caches).fewest({50000545, 0}, 1, rig.watch) == 6);
}

TEST_CASE("huge bases are not counted up to") {
  constexpr Pile half = Pile{1} << 63;
  CHECK(Solver(Game::from_bases({half})).fewest_moves(half - 1) == half - 1);
  CHECK(Solver(Game::from_bases({half, half + 1})).fewest_moves(~Pile{0}) == half - 1);
  CHECK(Solver(Game::from_bases({1000000007, 1000000009})).fewest_moves(1500000000) == 499999992);
}

TEST_CASE("the search for one set matches the reference") {
  std::vector<std::string> sets{"6^k,9^k",       "2^k,3^k", "fibonacci",     "factorials",
                                "10^k,25*100^k", "2*3^k",   "4*3^k,7*5^k",   "fibonacci,factorials",
                                "1,3,4",         "4,6",     "300^k,7*300^k", "536,643,1502,1507"};
  Dice dice(6);
  while (sets.size() < 36) {
    const auto term = [&] { return std::to_string(dice.between(1, 12)); };
    sets.push_back(term() + "*1" + term().substr(0, 1) + "^k," + term() + "*3^k," + term());
  }
  for (const std::string& set : sets) {
    INFO(set);
    const Game game = game_of({set});
    Rig rig;
    CoinSearch search(CoinSearch::takes_of(game).value(), rig.caches);
    check_search(search, game, 30000, rig);
  }
}

TEST_CASE("the search for one set matches closed forms on large piles") {
  Solver fibonacci(game_of({"fibonacci"}));
  Solver factorials(game_of({"factorials"}));
  Solver doubled(game_of({"2*3^k"}));
  Solver ternary(game_of({"3^k"}));
  // Greedy is best for these two sets.
  const auto greedy = [](const MoveSet& set, Pile pile) {
    Count moves = 0;
    for (; pile > 0; ++moves) pile -= set.largest_up_to(pile).value();
    return moves;
  };
  Dice dice(7);
  for (int round = 0; round < 30; ++round) {
    const Pile pile = dice.with_bits(64);
    CHECK(fibonacci.fewest_moves(pile) == greedy(MoveSet::parse("fibonacci"), pile));
    CHECK(factorials.fewest_moves(pile) == greedy(MoveSet::parse("factorials"), pile));
    CHECK(doubled.fewest_moves(pile) ==
          (pile % 2 == 0 ? ternary.fewest_moves(pile / 2) : Answer{}));
  }
}

}  // namespace
}  // namespace stones::test
