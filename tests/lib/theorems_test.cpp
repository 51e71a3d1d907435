// The theorems that end a hunt or bound an answer, and faults that sat beside them.
#include <doctest/doctest.h>

#include <numeric>

#include "choice/pile_answer.hpp"
#include "reference.hpp"
#include "rig.hpp"
#include "theorems/theorems.hpp"

namespace stones::test {
namespace {

/// With no end to the range, only a theorem can stop it.
Match last_record(const std::string& set, Pile first = 1) {
  Match last{};
  for_each_record(Solver(game_of({set})), first, largest, [&](Pile pile, Count moves) {
    last = {pile, moves};
  });
  return last;
}

TEST_CASE("Waring's numbers end the records of powers") {
  // The hardest pile is 2^k * floor(1.5^k) - 1 (OEIS A018886), and needs g(k) moves (A002804).
  for (const auto& [set, pile, moves] : std::vector<std::tuple<std::string, Pile, Count>>{
           {"cubes", 23, 9}, {"k^4", 79, 19}, {"k^5", 223, 37}, {"k^6", 703, 73}}) {
    const Match last = last_record(set);
    CHECK((last.pile == pile && last.moves == moves));
    const Reference reference(game_of({set}), 20'000);
    for (Pile other = 1; other <= reference.last(); ++other) REQUIRE(reference.at(other) <= moves);
  }
}

TEST_CASE("no pile needs more than s numbers of s sides, also from a later start") {
  for (Count sides = 3; sides <= 9; ++sides) {
    const std::string set =
        "k*(" + std::to_string(sides - 2) + "*k+4-" + std::to_string(sides) + ")/2";
    INFO(set);
    const Match last = last_record(set);
    CHECK(last.moves == sides);
    CHECK(Reference(game_of({set}), last.pile).at(last.pile) == sides);
  }
  CHECK(last_record("squares", 1000).moves == 4);
}

TEST_CASE("the Frobenius number of three larger coins is the last that a scan misses") {
  Dice dice(60);
  for (int round = 0; round < 60; ++round) {
    const Takes coins{dice.between(61, 300), dice.between(61, 400), dice.between(61, 400)};
    if (std::gcd(coins[0], std::gcd(coins[1], coins[2])) > 1) continue;
    const Game game({MoveSet::of(coins)});
    const Reference reference(game, 400 * Pile{400});
    Pile last = reference.last();
    while (reference.at(last)) --last;
    CHECK_MESSAGE(Solver(game).find(Landmark::last_impossible).pile == last, joined(coins));
  }
}

TEST_CASE("ample supplies give the answers of a table that counts them") {
  Dice dice(61);
  int bound = 0;
  for (int round = 0; round < 60; ++round) {
    const auto plain = dice.sets(2, 12);
    const std::string supply = std::to_string(detail::ample_supply + dice.between(0, 3));
    std::vector<MoveSet> sets;
    sets.reserve(plain.size());
    for (const std::string& set : plain) {
      sets.push_back(MoveSet::parse(set, {.supply = parse_number(supply)}));
    }
    const Game game(sets);
    const Reference unsupplied(game_of(plain), 110);
    Solver solver(game);
    for (int tried = 0; tried < 4; ++tried) {
      const Pile pile = dice.between(1, 110);
      const std::vector<Takes> plays = plays_by_brute_force(game, pile);
      const Answer moves = plays.empty() ? Answer{} : plays[0].size();
      REQUIRE_MESSAGE(solver.fewest_moves(pile) == moves, joined(plain), supply, " pile ", pile);
      bound += moves != unsupplied.at(pile) ? 1 : 0;
    }
  }
  CHECK(bound > 10);
}

TEST_CASE("a formula with few whole values is finite") {
  Solver solver(game_of({"[(2^k+1)/2]:3"}));
  const Sighting last = solver.find(Landmark::last_possible);
  CHECK((!last.is_endless && last.pile == 3));
}

TEST_CASE("a common divisor hides no theorem") {
  CHECK(last_record("2*2^k").moves == 63);
  CHECK_FALSE(Solver(game_of({"5*2^k"})).find(Landmark::greedy_fails).pile);
}

TEST_CASE("a play may have more distinct takes than a stack has frames") {
  std::vector<TakeRun> coins;
  Pile total = 0;
  for (Pile coin = 1; coin <= 1501; ++coin) {
    coins.push_back({1'000'000'000'000 + coin * coin, 1});
    total += coins.back().take;
  }
  CHECK(Solver(Game({MoveSet::with_supplies(coins)})).fewest_moves(total) == 1501);
  CHECK(Solver(game_of({"squares"}).with_max_take(1'000'000'000'000))
            .fewest_moves(1'501'000'000'000'000) == 1501);
}

// The first four are from OEIS A001422, A001476, A053614 and A046039.
TEST_CASE("Richert's theorem finds the last pile that a stock without end cannot make") {
  const auto last_gap = [](const std::string& set) {
    Rig rig;
    const auto horizon = detail::last_gap_of_stock(MoveSet::parse(set), rig.budget, rig.meter);
    return horizon ? static_cast<Pile>(horizon->pile) : largest;
  };
  CHECK(last_gap("squares:1") == 128);
  CHECK(last_gap("cubes:1") == 12758);
  CHECK(last_gap("triangular:1") == 33);
  CHECK(last_gap("k^4:1") == 5134240);
  CHECK(last_gap("2^k:1") == 0);
  CHECK_FALSE(Solver(game_of({"fibonacci:1"})).find(Landmark::first_impossible).pile);
  CHECK(last_gap("[3^k,2..30]:1") == largest);  // Its gaps come back.
  for (const char* const family : {"primes", "fibonacci", "k+40", "7*k+3", "k^2+30", "k*(3*k-1)/2",
                                   "k^2-9*k+27", "2^k+2,3,5,7"}) {
    for (const char* const supply : {"1", "2"}) {
      const std::string set = std::string("[") + family + "]:" + supply;
      Forced table(game_of({set}), {"knapsack", "table"});
      Pile last = 0;
      table.report({1, 6000}, [&](Pile pile, Answer moves) { last = moves ? last : pile; });
      CHECK_MESSAGE(last_gap(set) == last, set);
    }
  }
}

}  // namespace
}  // namespace stones::test
