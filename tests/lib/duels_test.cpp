// Who wins, against the definition.
#include <doctest/doctest.h>

#include <map>

#include "plain_duel.hpp"
#include "reference.hpp"

namespace stones::test {
namespace {

using Duel = Question::Duel;

std::string any_duel_set(Dice& dice, Pile most) {
  const Pile unit = dice.between(0, 3) == 0 ? 3 : 1;
  const Pile low = dice.between(1, most);
  if (dice.between(0, 4) == 0) {
    return std::to_string(low) + ".." + std::to_string(low + dice.between(0, 20));
  }
  std::string set = std::to_string(unit * low);
  for (Pile more = dice.between(0, 4); more > 0; --more) {
    set += "," + std::to_string(unit * dice.between(1, most));
  }
  return set;
}

void compare_duel(const std::vector<std::string>& sets, Duel duel, Pile last, Dice& dice) {
  INFO(sets[0], " against ", sets.back(), ", duel ", static_cast<int>(duel));
  const Game game = Game::parse(sets);
  const PlainDuel plain(game, duel, last);
  Solver solver(game, {}, {.duel = duel});
  const Pile first = dice.between(0, 70);
  std::vector<Count> found;
  solver.for_each_block(first, last, [&](const Block& block) {
    block.for_each([&](Pile, Answer answer) { found.push_back(answer.value()); });
  });
  REQUIRE(std::equal(found.begin(), found.end(),
                     plain.values[0].begin() + static_cast<std::ptrdiff_t>(first),
                     plain.values[0].end()));
  std::map<Count, Count> census;
  for (const Count value : found) ++census[value];
  solver.census(first, last, [&](const CensusRow& row) {
    REQUIRE(std::exchange(census[row.moves.value()], 0) == row.piles);
  });
  REQUIRE(std::all_of(census.begin(), census.end(), [](auto& row) { return row.second == 0; }));
  std::ptrdiff_t ones = 0;
  solver.for_each_match(first, last, Selection::parse("1"), [&](std::span<const Match> matches) {
    for (const Match& match : matches) ones += found[match.pile - first] == 1 ? 1 : -100'000;
  });
  REQUIRE(ones == std::count(found.begin(), found.end(), 1));
  const Pile pile = dice.between(0, 400);
  const Play play = solver.best_play(pile).value();
  std::vector<Pile> turns;
  play.for_each_move([&](const Move& move) { turns.push_back(move.take); });
  REQUIRE((turns == plain.play(pile) && play.winner() == (plain.loses(pile, 0) ? 1 : 0)));
}

TEST_CASE("the sieve and the formula follow the definition, over several blocks") {
  Dice dice(40);
  for (const Duel duel : {Duel::last_wins, Duel::last_loses, Duel::nim_value}) {
    for (const char* const set : {"squares", "2^k", "factorials", "1..70,20000", "17000,20001"}) {
      compare_duel({set}, duel, 40'000, dice);
    }
    for (const char* const set : {"k", "k+5", "primes", "2*k+1"}) {
      compare_duel({set}, duel, 1500, dice);
    }
    for (int round = 0; round < 40; ++round) {
      std::vector sets{any_duel_set(dice, round % 2 == 0 ? 30 : 300)};
      if (duel != Duel::nim_value && round % 3 > 0) sets.push_back(any_duel_set(dice, 100));
      compare_duel(sets, duel, 34'000, dice);
    }
  }
  compare_duel({"2^k", "3^k"}, Duel::last_wins, 60'000, dice);
  compare_duel({"squares", "cubes"}, Duel::last_loses, 40'000, dice);
}

TEST_CASE("a period is the least, starts at the least pile, and serves any pile") {
  Dice dice(41);
  for (int round = 0; round < 150; ++round) {
    const auto duel = static_cast<Duel>(1 + round % 3);
    std::vector sets{any_duel_set(dice, 12)};
    if (duel != Duel::nim_value && round % 2 == 0) sets.push_back(any_duel_set(dice, 12));
    INFO(sets[0], " against ", sets.back(), ", duel ", static_cast<int>(duel));
    const Game game = Game::parse(sets);
    const std::vector<Count> values = PlainDuel(game, duel, 6000).values[0];
    const auto start_of = [&](Pile length) {
      Pile start = values.size() - length;
      while (start > 0 && values[start - 1] == values[start - 1 + length]) --start;
      return start;
    };
    Pile length = 1;
    while (start_of(length) > 3000) ++length;
    Solver solver(game, {}, {.duel = duel});
    const Pile pile = dice.between(Pile{1} << 62, Pile{1} << 63) * 2 + 1;
    REQUIRE(solver.answer(pile) == values[3000 + (pile - 3000) % length]);
    const Period period = solver.period();
    REQUIRE((period.length == length && period.first == start_of(length)));
  }
}

TEST_CASE("a pattern that is only seen is not used, and a limit spoils nothing") {
  Solver factorials(MoveSet::parse("factorials"), {}, {.duel = Duel::nim_value});
  CHECK_THROWS_AS((void)factorials.period(), InputError);
  CHECK_THROWS_AS((void)factorials.answer(Pile{1} << 60), LimitError);
  CHECK(factorials.fewest_moves(7) == 2);
  Solver limited(MoveSet::parse("1,1000000007"), {.max_memory = 1 << 20},
                 {.duel = Duel::last_wins});
  CHECK_THROWS_AS((void)limited.answer(3'000'000), LimitError);
  CHECK(limited.answer(101) == 0);
}

}  // namespace
}  // namespace stones::test
