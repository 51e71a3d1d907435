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

TEST_CASE("the fewest moves are the fewest, whatever the question") {
  Solver solver(game_of({"4,6,18"}), {}, {Question::Plays::longest});
  CHECK(solver.answer(36) == 9);
  CHECK(solver.fewest_moves(36) == 2);
  CHECK(solver.answer(36) == 9);
}

TEST_CASE("a visitor may ask the same solver") {
  const Game game = game_of({"6,10", "4*2^k"});
  const Reference reference(game, 300);
  Solver solver(game);
  Count visits = 0;
  solver.for_each_match(1, 300, {{{3, 9}}}, [&](std::span<const Match> matches) {
    for (const auto& [pile, moves] : matches) {
      CHECK(solver.best_play(pile).value().moves() == moves);
      CHECK(answers_of(solver, pile - 1, pile) == std::vector{reference.at(pile - 1), moves});
      ++visits;
    }
  });
  CHECK(visits > 20);
  CHECK(solver.looked_up_to() == 300);
}

TEST_CASE("any visitor ends its call by returning false") {
  Solver solver(game_of({"2,4,10"}), {}, Question::ways());
  Count visits = 0;
  const auto once = [&](const auto&...) { return ++visits == 0; };
  solver.for_each_answer(Takes{4, 6}, once);
  solver.for_each_block(1, 1'000'000, once);
  solver.census(1, 100, once);
  solver.for_each_match(1, largest, {{{1, largest}}}, once);
  solver.for_each_record_batch(1, largest, once);
  solver.for_each_best_play(100, once);
  solver.for_each_row(1, 100, once);
  solver.for_each_row(Takes{4, 6}, once);
  solver.best_play(100).value().for_each_move(once);
  Solver().for_each_opening(100, once);
  CHECK(visits == 10);
}

TEST_CASE("an error's piles are the caller's, whatever divides the takes") {
  Solver solver(game_of({"10*k"}), {}, Question::ways());
  const Pile pile = parse_number("1e18");
  const auto count = [&] { solver.for_each_row(Takes{pile}, [](auto&&...) {}); };
  const LimitError error = limit_error_of(count);
  CHECK(error.message().piles == Takes{pile, error.reach().value()});
  const auto from_a_visitor = [&] { solver.for_each_block(1, 2, [&](const Block&) { count(); }); };
  CHECK(limit_error_of(from_a_visitor).message().piles[0] == pile);
}

TEST_CASE("misuse is an error, not undefined behaviour") {
  CHECK_THROWS_AS(Solver(Game(), {.max_memory = 5}), InputError);
  CHECK_THROWS_AS(Solver(Game(), {.threads = 0}), InputError);
  CHECK_THROWS_AS(Solver(Game(), {.time_limit = std::chrono::seconds(0)}), InputError);
  Solver solver;
  CHECK_THROWS_AS(answers_of(solver, 2, 1), InputError);
  CHECK_THROWS_AS(solver.for_each_block(1, 2, [](const Block& block) { (void)block.slice(1, 2); }),
                  InputError);
  Solver moved = std::move(solver);
  CHECK(moved.fewest_moves(5) == 2);
  CHECK_THROWS_AS((void)solver.fewest_moves(5), InputError);  // NOLINT(*-use-after-move,*.Move)
}

}  // namespace
}  // namespace stones::test
