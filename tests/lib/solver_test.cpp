#include <doctest/doctest.h>

#include <map>

#include "reference.hpp"

namespace stones::test {
namespace {

using Cause = LimitError::Cause;

template <class Ask>
LimitError limit_error_of(const Ask& ask) {
  try {
    ask();
  } catch (const LimitError& error) {
    return error;
  }
  throw std::logic_error("no limit stopped the work");
}

TEST_CASE("the contest's sample") {
  Solver solver;
  CHECK(answers_of(solver, 0, 5) == std::vector<Answer>{0, 1, 1, 2, 1, 2});
}

TEST_CASE("batches and censuses match the reference") {
  Dice dice(13);
  for (int round = 0; round < 40; ++round) {
    auto sets = dice.sets(round % 2 == 0 ? 1 : 3, 60);
    if (round == 0) sets = {"300*k+1"};  // Neighbouring piles have hundreds of counts.
    INFO(joined(sets));
    const Game game = game_of(sets);
    const Reference reference(game, 12000);
    Solver solver(game, {.max_memory = round % 3 == 0 ? Pile{1} << 20 : Pile{1} << 30});
    Takes piles(50);
    for (Pile& pile : piles) pile = dice.between(0, reference.last());
    Takes visited;
    solver.for_each_answer(piles, [&](Pile pile, Answer moves) {
      if (moves == reference.at(pile)) visited.push_back(pile);
    });
    CHECK(visited == piles);

    const Pile first = dice.between(0, 6000);
    std::map<Count, Takes> expected;  // Moves, piles and first; impossible sorts last.
    for (Pile pile = first; pile <= reference.last(); ++pile) {
      const Count moves = reference.at(pile).value_or(~Count{0});
      ++expected.try_emplace(moves, Takes{moves, 0, pile}).first->second[1];
    }
    auto next = expected.begin();
    solver.census(first, reference.last(), [&](const CensusRow& row) {
      REQUIRE(next != expected.end());
      REQUIRE(Takes{row.moves.value_or(~Count{0}), row.piles, row.first} == next++->second);
    });
    CHECK(next == expected.end());
  }
}

TEST_CASE("a census with a row for every pile streams in little memory") {
  Count rows = 0;
  Solver(game_of({"1"}), {.max_memory = 1 << 20}).census(1, 200000, [&](const CensusRow& row) {
    if (row.moves == row.first && row.piles == 1) ++rows;
  });
  CHECK(rows == 200000);
}

TEST_CASE("a pile out of reach is refused with the largest one within it") {
  const Game game = game_of({"k^5"});
  Solver solver(game, {.max_memory = 1 << 20, .time_limit = std::chrono::milliseconds(300)});
  const LimitError error = limit_error_of([&] { return solver.fewest_moves(largest - 2); });
  CHECK(error.cause() == Cause::time);
  const Pile reach = error.reach().value();
  CHECK(reach > 500'000);
  CHECK(Solver(game, {.max_memory = 1 << 20}).fewest_moves(reach) ==
        Reference(game, reach).at(reach));
}

TEST_CASE("a time limit stops a search, after the answers before it") {
  Solver solver(Game::from_bases({2, 3, 5, 7}), {.time_limit = std::chrono::nanoseconds(1)});
  Takes answered;
  const Takes piles{0, 0, 17274279834401663158U, 0};
  const LimitError error = limit_error_of(
      [&] { solver.for_each_answer(piles, [&](Pile pile, Answer) { answered.push_back(pile); }); });
  CHECK(error.cause() == Cause::time);
  CHECK(answered == Takes{0, 0});
}

TEST_CASE("the caller hears of progress, can stop the work, and can go on afterwards") {
  for (const Game& game : {Game(), game_of({"cubes"})}) {
    std::vector<double> shares;
    bool stopping = true;
    Solver solver(game, {.on_progress = [&](auto share) { shares.push_back(share.value_or(-1)); },
                         .should_stop = [&] { return stopping && shares.back() > 0.01; }});
    const auto ask = [&] { solver.census(1, 20'000'000, [](const CensusRow&) {}); };
    CHECK(limit_error_of(ask).cause() == Cause::cancelled);
    CHECK(std::is_sorted(shares.begin(), shares.end()));
    stopping = false;
    CHECK(solver.fewest_moves(1'000'001) == Solver(game).fewest_moves(1'000'001));
  }
}

TEST_CASE("misuse is an error, not undefined behaviour") {
  CHECK_THROWS_AS(Solver(Game(), {.max_memory = 5}), InputError);
  CHECK_THROWS_AS(Solver(Game(), {.threads = 0}), InputError);
  CHECK_THROWS_AS(Solver(Game(), {.time_limit = std::chrono::seconds(0)}), InputError);
  Solver solver;
  CHECK_THROWS_AS(answers_of(solver, 2, 1), InputError);
  CHECK_THROWS_AS(solver.for_each_block(1, 2, [&](const Block&) { (void)solver.fewest_moves(1); }),
                  InputError);
  CHECK_THROWS_AS(solver.for_each_block(1, 2, [](const Block& block) { (void)block.slice(1, 2); }),
                  InputError);
  Solver moved = std::move(solver);
  CHECK(moved.fewest_moves(5) == 2);
  CHECK_THROWS_AS((void)solver.fewest_moves(5), InputError);  // NOLINT(*-use-after-move,*.Move)
}

}  // namespace
}  // namespace stones::test
