// Sets with signs, costs and names, through the public API.
#include <doctest/doctest.h>

#include <sstream>

#include "reference.hpp"

namespace stones::test {
namespace {

Solver solver_of(std::string_view set, Question question = {},
                 const MoveSet::Notation& notation = {}) {
  return Solver(MoveSet::parse(set, notation), {}, std::move(question));
}

std::string reached(Solver solver, Amount pile) {
  const Row row = solver.row(pile);
  std::ostringstream text;
  if (row.answer) text << row.total << " for " << *row.answer;
  return row.answer ? text.str() : "none";
}

const Question at_least{.side = Side::at_least};

std::vector<std::string> methods_of(const Solver& solver) {
  std::vector<std::string> names;
  for (const MethodWork& work : solver.work_by_method()) names.emplace_back(work.method);
  return names;
}

TEST_CASE("a play has its parts with their labels, and the earlier of equal rows first") {
  Solver solver(MoveSet::of_parts({{75, 1, {}, "second"},
                                   {-45, 1, {}, "credit"},
                                   {300, 1, {}, "large"},
                                   {75, 1, {}, "third"}}));
  std::string labels;
  solver.for_each_best_play(330, [&](const Play& play) {
    play.for_each_run([&](const Play::Run& run) { labels.append(run.label).append(" "); });
    CHECK(play.total() == 330);
    CHECK_THROWS_AS((void)play.tally(0), InputError);
  });
  CHECK(labels == "large second credit large third credit ");
  CHECK(solver.ways(330) == "2");
  CHECK(solver.ways(-45) == "1");
  CHECK(!solver.best_play(331));
}

TEST_CASE("every function is valid wherever its question has an answer") {
  for (const char* const text : {"7,-3", "2^k-7", "-3..3", "6@3", "0,1"}) {
    CHECK_THROWS_AS(Game({MoveSet::parse(text), MoveSet::of({1})}), InputError);
  }
  Solver packs = solver_of("6@3,9@4,20@100");
  CHECK(answers_of(packs, 59, 60) == std::vector<Answer>{118, 27});
  CHECK(methods_of(packs).back() == "weight table");
  CHECK(packs.fewest_moves(60) == 3);
  CHECK(packs.ways(60) == "5");
  CHECK(packs.best_opening(60).value().take == 20);
  CHECK(packs.find(Landmark::last_impossible).pile == 43);
  const Play play = packs.best_play(60).value();
  CHECK((play.cost() == 27 && play.moves() == 7 && play.tally(0)[0].times == 6));
  CHECK(solver_of("7,-3").fewest_moves(-2) == 4);
  CHECK_THROWS_AS((void)solver_of("7,-3").best_opening(4), InputError);
  CHECK(solver_of("1,5,10,25").ways(100) == "242");
  CHECK(solver_of("1,5,10,25", Question::ways("4")).ways(20) == "1");
}

TEST_CASE("decimals are counted in units of the last place") {
  const MoveSet coins = MoveSet::parse("0.25:1@1.5,0.1@2");
  CHECK((coins.decimals() == 2 && coins.cost_decimals() == 1));
  CHECK(to_string(Solver(coins).answer(to_units(parse_decimal("0.45"), 2)).value(), 1) == "5.5");
  CHECK(Game::parse({"2", "0.5"}).moves(0).contains(20));
  CHECK_THROWS_AS((void)to_units(parse_decimal("0.125", true), 2), InputError);
  CHECK_THROWS_AS((void)MoveSet::parse("0.5,1..3"), InputError);
}

TEST_CASE("equal costs go to the engines of games, and give what the weights do") {
  CHECK(solver_of("squares@1").answer(1'000'000'000'000'000'007) == 4);
  Dice dice(37);
  int by_engines = 0;
  for (int round = 0; round < 200; ++round) {
    const std::string set = "[" + dice.sets(1, 12)[0] + (round % 2 == 0 ? "]:2@3" : "]@3");
    Question question =
        Question::of_length(std::array{"fewest", "any", "2..4"}.at(dice.between(0, 2)));
    question.cost = dice.between(0, 2) == 0 ? Question::Cost::most : Question::Cost::least;
    question.counts = dice.between(0, 1) == 0 ? Question::Counts::best : Question::Counts::all;
    INFO(set, " round ", round);
    Solver equal = solver_of(set, question);
    Solver weighed = solver_of(set + ",1001@1", question);
    const auto told = [](Solver& solver) {
      std::ostringstream text;
      solver.for_each_row(
          0, 30, [&](const Row& row) { text << shown(row.answer) << ' ' << row.count << ' '; });
      solver.census(0, 30, [&](const CensusRow& row) {
        text << shown(row.moves) << ' ' << row.piles << ' ';
      });
      const auto list = [&](std::span<const Match> found) {
        for (const auto& [pile, cost] : found) text << pile << ' ' << shown(cost) << ' ';
      };
      solver.for_each_match(0, 30, {{{4, 10}}}, list);
      solver.for_each_record_batch(0, 30, list);
      solver.for_each_best_play(17, [&](const Play& play) {
        play.for_each_run(
            [&](const Play::Run& run) { text << run.take << 'x' << run.times << '@' << run.cost; });
      });
      return text.str();
    };
    REQUIRE(told(equal) == told(weighed));
    const std::vector<std::string> methods = methods_of(equal);
    by_engines += std::count(methods.begin(), methods.end(), "weight table") == 0 ? 1 : 0;
  }
  CHECK(by_engines >= 60);
}

TEST_CASE("a family is listed as far as the answer needs, whatever is given back") {
  // With a list that is long enough for these piles, nothing has to be proved.
  for (const char* const family : {"k^2-5", "2^k-7", "[squares]:1,-3", "primes,-40:2", "7*k+100,-9",
                                   "[k^2+900]@2,-7@1", "[5*k^2+1]@3,-10@1,10@9"}) {
    Solver symbolic = solver_of(family);
    Solver listed = solver_of(family, {}, {.max_take = 6000});
    INFO(std::string(family));
    CHECK(answers_of(symbolic, 0, 60) == answers_of(listed, 0, 60));
    CHECK(solver_of(family).answer(1) == listed.answer(1));
  }
  CHECK(reached(solver_of("1000*k^2,-3"), 1) == "1 for 334");
  CHECK(reached(solver_of("4*k^2,-6"), 1) == "none");
  CHECK(reached(solver_of("4*k^2,-6", at_least), 1) == "2 for 3");
  CHECK(reached(solver_of("[squares]@5,3@1", at_least), 50) == "64 for 5");
  CHECK(reached(solver_of("[squares]:1@1", {.plays = Question::Plays::of_lengths,
                                            .lengths = {{3, 3}},
                                            .side = Side::at_least}),
                2) == "14 for 3");
}

TEST_CASE("a member of a family that is also listed has the larger of its supplies") {
  const Question all = Question::ways();
  CHECK(solver_of("[2^k]:3,4:1,-100:1", all, {.max_take = 4}).row(12).count == "4");
  CHECK(solver_of("[1..2]@1,2@1", all).row(4).count == "3");
  CHECK(solver_of("[1..2]@1,2@5", all).row(4).count == "6");
}

TEST_CASE("a result above 2^64-1 is refused, and one just below is exact") {
  CHECK(solver_of("1@1,2@3").answer(largest) == largest);
  CHECK_THROWS_AS((void)solver_of("1@2").answer(largest), LimitError);
  CHECK_THROWS_AS((void)solver_of("2^63@1", at_least).row(largest), LimitError);
  CHECK(reached(solver_of("2^64-1:1,-(2^64-1):1,-1:1"), -Amount{largest}) ==
        "-18446744073709551615 for 1");
  CHECK(solver_of("2^k", {}, {.gives_change = true}).answer(largest) == 3);
}

TEST_CASE("huge negative takes are mirrored, and a common divisor settles an endless family") {
  CHECK(reached(solver_of("7-2^k"), 6) == "6 for 1");
  CHECK(reached(solver_of("-2^k,30"), 29) == "29 for 2");
  CHECK(reached(solver_of("50*k-70:1,-12:1,-26"), 107) == "none");
  CHECK(solver_of("2^k", {}, {.min_take = 4, .gives_change = true}).answer(28) == 2);
  for (const char* const set : {"3*2^k", "2^k+1", "2^k,3^k", "factorials"}) {
    CHECK_THROWS_AS((void)MoveSet::parse(set, {.gives_change = true}), InputError);
  }
}

TEST_CASE("plays that an ordinary game has too are counted as its are") {
  const Question all = Question::ways();
  const auto plain = [](std::string_view set, Question question, Pile pile) {
    return Solver(Game({MoveSet::parse(set)}), {}, std::move(question)).row(pile).count;
  };
  const Pile large = has_gmp ? largest : 1'000'000'000;  // Without GMP, a count has 64 bits.
  CHECK(solver_of("6@3,9@4,20@10", all).row(large).count == plain("6,9,20", all, large));
  CHECK(solver_of("1@3,2@6,5@15", with_count()).row(100'000).count == plain("1,2,5", all, 100'000));
  CHECK(solver_of("[1..300]@2,1e6@1", with_count()).row(100'000).count ==
        plain("1..300", with_count(), 100'000));
  // Each of these moves takes 4 less than its twin.
  CHECK(solver_of("-3,1,2,5", Question::ways("9000")).row(44'960).count ==
        plain("1,5,6,9", Question::ways("9000"), 80'960));
}

TEST_CASE("a least take cuts ranges and families, for any players") {
  for (const char* const set :
       {"squares", "primes", "2^k", "3*k+1", "cubes", "1..30", "k", "6*k^2"}) {
    const MoveSet cut = MoveSet::parse(set, {.min_take = 10});
    Takes takes;
    for (Pile take = 10; take <= 700; ++take) {
      if (MoveSet::parse(set).contains(take)) takes.push_back(take);
    }
    for (const bool is_alone : {true, false}) {
      const auto game = [&](const MoveSet& own) {
        return is_alone ? Game({own}) : Game({own, MoveSet::of({3, 50})});
      };
      const Reference reference(game(MoveSet::of(takes)), 700);
      Solver solver(game(cut));
      INFO(std::string(set));
      for (Pile pile = 600; pile <= 700; pile += 9) {
        REQUIRE(shown(Solver(game(cut)).answer(pile)) == shown(reference.at(pile)));
      }
      const std::vector<Answer> answers = answers_of(solver, 0, 700);
      for (Pile pile = 0; pile <= 700; ++pile) {
        REQUIRE(shown(answers[pile]) == shown(reference.at(pile)));
      }
    }
  }
  // Four squares are not always enough without 1 (OEIS A078134).
  CHECK(Solver(Game({MoveSet::parse("squares", {.min_take = 2})}))
            .find(Landmark::last_impossible)
            .pile == 23);
}

TEST_CASE("the nearest total of a few large takes is met in the middle") {
  // Todd's subset sums, from Chvátal, "Hard knapsack problems" (1980).
  std::vector<TakeRun> stock;
  for (unsigned bit = 5; bit < 29; ++bit) {
    stock.push_back({(Pile{1} << 29) + (Pile{1} << bit) + 1, 1});
  }
  Solver solver(Game({MoveSet::with_supplies(stock)}));
  CHECK(solver.find(Landmark::last_possible, 1, 6'710'886'396).pile == 6'710'820'876);
  const std::vector<std::string> methods = methods_of(solver);
  CHECK(std::count(methods.begin(), methods.end(), "halves") == 1);
}

}  // namespace
}  // namespace stones::test
