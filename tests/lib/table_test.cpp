#include "engines/table/table.hpp"

#include <doctest/doctest.h>

#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

/// Walks a table of at most `bytes` up to `last`, holding every cell to the reference.
void check_table(const Game& game, Pile last, std::uint64_t bytes = 1 << 28) {
  const Reference reference(game, last);
  Rig rig;
  detail::Table table(game, {false}, rig.budget, bytes);
  for (Pile pile = 0; pile <= last; ++pile) {
    if (!table.knows(pile)) table.advance_to(pile, last, rig.meter);
    for (std::size_t mover = 0; mover < game.players(); ++mover) {
      if (table.at({pile, mover}) == reference.at(pile, mover)) continue;
      FAIL("pile ", pile, " mover ", mover, ": ", shown(table.at({pile, mover})));
    }
  }
}

TEST_CASE("the table matches the reference for powers") {
  for (const Takes& bases :
       std::vector<Takes>{{2, 3},
                          {3, 2},
                          {2},
                          {2, 3, 5},
                          {4, 8},
                          {10, 7},
                          {1000},
                          {335, 2760},
                          {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17}}) {
    INFO(joined(bases));
    check_table(Game::from_bases(bases), 20000);
  }
}

TEST_CASE("the table and its period match the reference for random sets") {
  Dice dice(1);
  for (int round = 0; round < 120; ++round) {
    const auto sets = dice.sets(4, round % 3 == 0 ? 600 : 30);
    const Pile max_take = round % 4 == 0 ? dice.between(1, 300) : 1'000'000;
    INFO(joined(sets), max_take);
    check_table(game_of(sets).with_max_take(max_take), 5000);
  }
}

TEST_CASE("cells widen for counts past 255 and 65535") {
  check_table(Game::from_bases({100000, 100003}), 250000);
  check_table(game_of({"1,70000"}), 200000);
  check_table(game_of({"2,600", "4,1000"}), 30000);
}

TEST_CASE("long spans of takes match the reference") {
  check_table(game_of({"1..1e18"}), 1500);
  check_table(game_of({"300..900,2000..2200", "7,100..500"}), 9000);
  check_table(game_of({"5000..5200,squares", "1000..1e9"}).with_max_take(5150), 12000);
}

TEST_CASE("progressions without end match the reference") {
  Dice dice(4);
  for (int round = 0; round < 40; ++round) {
    const auto progression = [&] {
      return std::to_string(2 + dice.with_bits(dice.between(1, 10))) + "*k+" +
             std::to_string(dice.with_bits(dice.between(1, 11)));
    };
    auto sets = dice.sets(3, 600);
    sets[0] = progression() + (round % 2 == 0 ? "" : "," + sets[0]);
    if (round % 3 == 0) sets.back() += "," + progression();
    INFO(joined(sets));
    const Game game = game_of(sets);
    Rig rig;
    CHECK_FALSE(detail::PlayerTakes(game.moves(0), 0, &rig.budget).progressions().empty());
    check_table(game, 4000);
  }
  check_table(game_of({"300*k+1"}), 100000);  // The cells widen.
  check_table(game_of({"7*k+3"}).with_max_take(1000), 5000);
}

TEST_CASE("a table that slides still finds a late period") {
  check_table(game_of({"1,2", "400"}), 200000, 16000);
  check_table(game_of({"299,300"}), 120000, 8000);
}

TEST_CASE("a table that has slid can go back") {
  const Game game = game_of({"1,2", "400"});
  const Reference reference(game, 150000);
  Rig rig;
  detail::Table table(game, {false}, rig.budget, 16000);
  for (const Pile pile : Takes{150000, 1203, 90001}) {
    REQUIRE_FALSE(table.knows(pile));
    table.advance_to(pile, pile, rig.meter);
    CHECK(table.at({pile, 0}) == reference.at(pile));
  }
}

TEST_CASE("a table that is stopped again and again goes on from where it was") {
  const Game game = game_of({"700..1500,squares", "3,2000..2300,700*k+9"});
  const Reference reference(game, 20000);
  Rig rig;
  detail::Table table(game, {false}, rig.budget, 1 << 18);
  Dice dice(3);
  int stops = 0;
  // No one allowance is enough, so a table that started afresh would never finish.
  const auto advance = [&] { table.advance_to(reference.last(), 0, rig.meter); };
  while (!rig.meter.within(dice.between(1, 24000), advance)) REQUIRE(++stops < 1000);
  CHECK(stops >= 3);
  for (Pile pile = 0; pile <= reference.last(); ++pile) {
    REQUIRE(table.at({pile, 0}) == reference.at(pile));
    REQUIRE(table.at({pile, 1}) == reference.at(pile, 1));
  }
}

TEST_CASE("counts past 2^32 match closed forms") {
  Solver ones(game_of({"1"}));
  CHECK(answers_of(ones, largest - 1, largest) == std::vector<Answer>{largest - 1, largest});
  Solver spans(game_of({"1..1000"}));
  Solver pairs(game_of({"2", "4"}));
  Solver coins(game_of({"1,5,10,25,100"}));
  Dice dice(2);
  for (int round = 0; round < 50; ++round) {
    const Pile pile = dice.with_bits(dice.between(45, 64));
    CHECK(spans.fewest_moves(pile) == (pile - 1) / 1000 + 1);
    const bool whole_rounds = pile % 6 == 0 || pile % 6 == 2;
    CHECK(pairs.fewest_moves(pile) ==
          (whole_rounds ? Answer{pile / 6 * 2 + pile % 6 / 2} : Answer{}));
    CHECK(coins.fewest_moves(pile) ==
          pile / 100 + pile % 100 / 25 + pile % 25 / 10 + pile % 25 % 10 / 5 + pile % 5);
  }
}

void check_longest(const std::vector<std::string>& sets, Pile last,
                   std::uint64_t memory = 1 << 28) {
  INFO(joined(sets));
  const Game game = game_of(sets);
  const std::size_t players = game.players();
  std::vector<Takes> takes(players);
  std::vector<std::vector<Answer>> most(players, std::vector<Answer>(last + 1));
  for (Pile pile = 0; pile <= last; ++pile) {
    for (std::size_t player = 0; player < players; ++player) {
      if (game.moves(player).contains(pile)) takes[player].push_back(pile);
      if (pile == 0) most[player][0] = 0;
      for (const Pile take : takes[player]) {
        const Answer rest = most[(player + 1) % players][pile - take];
        if (rest) most[player][pile] = std::max(most[player][pile], Answer{*rest + 1});
      }
    }
  }
  Forced forced(game, {"longest table"}, {Question::Plays::longest}, {.max_memory = memory});
  forced.report({0, last}, [&](Pile pile, Answer moves) {
    if (moves != most[0][pile]) FAIL("pile ", pile, ": ", shown(moves));
  });
  REQUIRE(shown(forced.fewest(last / 2, players - 1)) == shown(most.back()[last / 2]));
}

TEST_CASE("the table of the longest plays matches the plain one") {
  Dice dice(2);
  for (int round = 0; round < 80; ++round) {
    check_longest(dice.any_sets(3, round % 3 == 0 ? 600 : 30, false), 1500);
  }
  check_longest({"300..900,2000..2200", "307,400..700"}, 5000);
  check_longest({"7*k+300", "primes"}, 3000);
  check_longest({"2^k", "3^k"}, 70000);
  check_longest({"1,2,3,8", "5:0", "2"}, 50);  // No round ends, so no take stands for another.
  check_longest({"6,9,20"}, 300000);
  check_longest({"300,301", "2,9000"}, 200000, 1 << 17);  // Its cells must slide.
}

}  // namespace
}  // namespace stones::test
