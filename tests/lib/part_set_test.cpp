// Sets with signs, costs and names, through the public API.
#include <doctest/doctest.h>

#include "reference.hpp"
#include "text.hpp"

namespace stones::test {
namespace {

Solver solver_of(std::string_view set, Question question = {},
                 const MoveSet::Notation& notation = {}) {
  return {PartSet::parse(set, notation), {}, std::move(question)};
}

std::string reached(Solver solver, Amount pile, Side side = Side::exactly) {
  const std::optional<Reached> found = solver.reach(pile, side);
  return found ? detail::digits_of(found->total) + " for " + std::to_string(found->answer) : "none";
}

std::vector<std::string> methods_of(const Solver& solver) {
  std::vector<std::string> names;
  for (const MethodWork& work : solver.work_by_method()) names.emplace_back(work.method);
  return names;
}

TEST_CASE("a bag has its parts with their labels, and the earlier of equal rows first") {
  Solver solver(PartSet({{75, 1, {}, "second"},
                         {-45, 1, {}, "credit"},
                         {300, 1, {}, "large"},
                         {75, 1, {}, "third"}}),
                {}, {});
  std::string labels;
  solver.for_each_best_bag(330, [&](const Bag& bag) {
    for (const Bag::Run& run : bag.runs) labels += run.part.label + " ";
  });
  CHECK(labels == "large second credit large third credit ");
  CHECK(solver.count(330) == "2");
  CHECK(solver.count(-45) == "1");
  CHECK(!solver.best_bag(331));
}

TEST_CASE(
    "no game can hold a sign or a cost, and no engine of games is asked about unequal costs") {
  for (const char* const text : {"7,-3", "2^k-7", "-3..3", "6@3"}) {
    CHECK_THROWS_AS((void)MoveSet::parse(text), InputError);
    CHECK(!PartSet::parse(text).move_set());
    Solver solver = solver_of(text);
    CHECK_THROWS_AS((void)solver.best_play(6), InputError);
    CHECK_THROWS_AS((void)solver.fewest_moves(6), InputError);
    CHECK_THROWS_AS((void)solver.best_opening(6), InputError);
    CHECK_THROWS_AS((void)solver.find(Landmark::greedy_fails), InputError);
  }
  Solver solver = solver_of("6@3,9@4,20@10");
  CHECK(answers_of(solver, 59, 60) == std::vector<Answer>{28, 27});
  CHECK(methods_of(solver) == std::vector<std::string>{"weight table"});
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
  CHECK(reached(solver_of("4*k^2,-6"), 1, Side::at_least) == "2 for 3");
  CHECK(reached(solver_of("[squares]@5,3@1"), 50, Side::at_least) == "64 for 5");
  CHECK(reached(solver_of("[squares]:1@1", {Question::Plays::of_lengths, {{3, 3}}}), 2,
                Side::at_least) == "14 for 3");
}

TEST_CASE("a member of a family that is also listed has the larger of its supplies") {
  const Question all{
      .plays = Question::Plays::of_lengths, .lengths = {{0, largest}}, .counts_every_cost = true};
  CHECK(solver_of("[2^k]:3,4:1,-100:1", all, {.max_take = 4}).count(12) == "4");
  CHECK(solver_of("[1..2]@1,2@1", all).count(4) == "3");
  CHECK(solver_of("[1..2]@1,2@5", all).count(4) == "6");
}

TEST_CASE("a result above 2^64-1 is refused, and one just below is exact") {
  CHECK(solver_of("1@1,2@3").answer(largest) == largest);
  CHECK_THROWS_AS((void)solver_of("1@2").answer(largest), LimitError);
  CHECK_THROWS_AS((void)solver_of("2^63@1").reach(largest, Side::at_least), LimitError);
  CHECK(reached(solver_of("2^64-1:1,-(2^64-1):1,-1:1"), -Amount{largest}) ==
        "-18446744073709551615 for 1");
  CHECK(Solver(PartSet::parse("2^k").with_change(), {}, {}).answer(largest) == 3);
}

TEST_CASE("huge negative takes are mirrored, and a common divisor settles an endless family") {
  CHECK(reached(solver_of("7-2^k"), 6) == "6 for 1");
  CHECK(reached(solver_of("-2^k,30"), 29) == "29 for 2");
  CHECK(reached(solver_of("50*k-70:1,-12:1,-26"), 107) == "none");
  CHECK(Solver(PartSet::parse("2^k", {.min_take = 4}).with_change(), {}, {}).answer(28) == 2);
  for (const char* const set : {"3*2^k", "2^k+1", "2^k,3^k", "factorials"}) {
    CHECK_THROWS_AS((void)PartSet::parse(set).with_change(), InputError);
  }
}

TEST_CASE("plays that an ordinary game has too are counted as its are") {
  const Question all{
      .plays = Question::Plays::of_lengths, .lengths = {{0, largest}}, .counts_every_cost = true};
  const auto plain = [](std::string_view set, Question question, Pile pile) {
    return Solver(Game({MoveSet::parse(set)}), {}, std::move(question)).count(pile);
  };
  CHECK(solver_of("6@3,9@4,20@10", all).count(largest) == plain("6,9,20", all, largest));
  CHECK(solver_of("1@3,2@6,5@15").count(100'000) == plain("1,2,5", all, 100'000));
  CHECK(solver_of("[1..300]@2").count(100'000) == plain("1..300", {}, 100'000));
  // Each of these moves takes 4 less than its twin.
  CHECK(solver_of("-3,1,2,5", {Question::Plays::of_lengths, {{9000, 9000}}}).count(44'960) ==
        plain("1,5,6,9", {Question::Plays::of_lengths, {{9000, 9000}}}, 80'960));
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
