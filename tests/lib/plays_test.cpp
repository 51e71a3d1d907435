#include <doctest/doctest.h>

#include "counts/sparse_recurrence.hpp"
#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

std::string count_by_states(const Game& game, Pile pile, Count moves) {
  Rig rig;
  const detail::Arithmetic exact{std::nullopt, rig.budget, rig.meter};
  std::string digits;
  digits = detail::count_by_states(game, pile, moves, exact).value().spell(0, digits);
  return digits;
}

void check_plays(const Game& game, Solver& solver, const Reference& reference, Pile pile) {
  INFO("pile ", pile);
  std::vector<Takes> plays;
  solver.for_each_best_play(pile, [&](const Play& play) {
    if (!is_legal(game, play)) FAIL("illegal: ", joined(takes_of(play)));
    plays.push_back(takes_of(play));
    return true;
  });
  REQUIRE(plays == reference.best_plays(pile));
  REQUIRE(count_of(solver, pile) == plays.size());
  if (const Answer moves = reference.at(pile); moves && pile <= 100) {
    REQUIRE(count_by_states(game, pile, *moves) == std::to_string(plays.size()));
  }
  const std::optional<Play> best = solver.best_play(pile);
  REQUIRE(best.has_value() == !plays.empty());
  if (best) REQUIRE(takes_of(*best) == plays[0]);
}

TEST_CASE("plays and their counts match brute force for powers") {
  Dice dice(10);
  for (const Takes& bases : std::vector<Takes>{{2, 3}, {2, 3, 5}, {4, 8}, {3}, {10, 7}, {2, 2}}) {
    INFO(joined(bases));
    const Game game = Game::from_bases(bases);
    const Reference reference(game, 600000);
    Solver solver(game, {}, with_count());
    for (Pile pile = 0; pile <= 100; ++pile) check_plays(game, solver, reference, pile);
    // Its table cannot hold these piles, so it searches.
    Solver cramped(game, {.max_memory = 1 << 20}, with_count());
    for (int round = 0; round < 8; ++round) {
      check_plays(game, cramped, reference, dice.between(520000, reference.last()));
    }
  }
}

TEST_CASE("plays and their counts match brute force for random sets") {
  Dice dice(11);
  for (int round = 0; round < 200; ++round) {
    const auto sets = dice.sets(3, 20);
    INFO(joined(sets));
    const Game game = game_of(sets);
    const Reference reference(game, 250);
    Solver solver(game, {}, with_count());
    for (int tried = 0; tried < 8; ++tried) {
      check_plays(game, solver, reference, dice.between(0, 250));
    }
  }
}

TEST_CASE("plays of large piles are legal, best, distinct and descending") {
  Dice dice(12);
  for (const auto& sets : std::vector<std::vector<std::string>>{
           {"2^k", "3^k"}, {"10^k", "7^k"}, {"6^k,9^k"}, {"fibonacci"}}) {
    const Game game = game_of(sets);
    Solver solver(game, {}, with_count());
    const Pile pile = dice.with_bits(64);
    const Answer moves = solver.fewest_moves(pile);
    std::vector<Takes> plays;
    solver.for_each_best_play(pile, [&](const Play& play) {
      CHECK((is_legal(game, play) && play.moves() == moves));
      CHECK((plays.empty() || takes_of(play) < plays.back()));
      plays.push_back(takes_of(play));
      return plays.size() < 5;
    });
    CHECK_FALSE(plays.empty());
  }
}

TEST_CASE("listing the plays of a large pile agrees with counting them by states") {
  Dice dice(16);
  for (const Takes& bases : std::vector<Takes>{{2, 3}, {3, 2, 3}, {2, 3, 5}, {4, 8}, {10, 7}}) {
    const Game game = Game::from_bases(bases);
    Solver solver(game, {.max_memory = 1 << 20}, with_count());
    for (int round = 0; round < 3; ++round) {
      const Pile pile = dice.with_bits(28);
      Count listed = 0;
      solver.for_each_best_play(pile, [&](const Play&) { return ++listed > 0; });
      const Count moves = solver.fewest_moves(pile).value();
      CHECK_MESSAGE(count_by_states(game, pile, moves) == std::to_string(listed), joined(bases),
                    pile);
    }
  }
}

TEST_CASE("a play of any length costs only its distinct takes") {
  constexpr Pile half = Pile{1} << 63;
  const Play ones = Solver(Game::from_bases({half})).best_play(half - 1).value();
  REQUIRE(ones.tally(0).size() == 1);
  CHECK(ones.tally(0)[0].times == half - 1);
  CHECK_THROWS_AS((void)ones.tally(1), InputError);

  // Far out, only the rounds of largest takes differ, so a small pile has as many plays.
  const Game game = game_of({"9,17,51", "8,25,52"});
  Solver solver(game, {}, with_count());
  for (Pile small = 2000; small < 2103; ++small) {
    const Pile large = small + 103 * (Pile{1} << 55);
    Count legal = 0;
    solver.for_each_best_play(large, [&](const Play& play) {
      legal += is_legal(game, play) ? 1U : 0U;
      return true;
    });
    CHECK(legal == count_of(solver, small));
    CHECK(legal == count_of(solver, large));
  }
}

TEST_CASE("counts reach 2^64 by recurrence, and never wrap") {
  // With gap g below 501 full takes, the plays are the partitions of g (OEIS A000041).
  Solver solver(game_of({"1..1000"}), {}, with_count());
  CHECK(count_of(solver, 501000 - 100) == 190569292);
  CHECK(count_of(solver, 501000 - 416) == 17873792969689876004U);
  try {
    CHECK(solver.row(501000 - 417).count == "18987964267331664557");
  } catch (const LimitError& error) {
    CHECK((!has_gmp && error.cause() == LimitError::Cause::overflow));
  }
}

TEST_CASE("two players with one base share out the digits in every way") {
  CHECK(count_of(Solver(Game::from_bases({2, 2}), {}, with_count()), ~Pile{0}) ==
        1832624140942590534);  // C(64, 32)
}

TEST_CASE("openings show the step of the recurrence") {
  const Game game = game_of({"2,3,7", "4,5"});
  const Reference reference(game, 60);
  Solver solver(game);
  for (Pile pile = 7; pile <= 60; ++pile) {
    Takes takes;
    solver.for_each_opening(pile, [&](const Opening& opening) {
      takes.push_back(opening.take);
      const Answer after = reference.at(pile - opening.take, 1);
      CHECK((opening.left == pile - opening.take && opening.moves_after == after));
      CHECK(opening.best == (after && *after + 1 == reference.at(pile)));
    });
    CHECK(takes == Takes{7, 3, 2});
  }
}

}  // namespace
}  // namespace stones::test
