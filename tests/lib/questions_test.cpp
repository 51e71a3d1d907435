// Holds every question, every engine that takes it and every way to count to a plain enumeration.
#include <doctest/doctest.h>

#include <map>
#include <numeric>

#include "games/game_answerer.hpp"
#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

using Plays = Question::Plays;

Count orders_of(const Takes& play, std::size_t players) {
  Count orders = 1;
  std::map<std::pair<std::size_t, Pile>, Count> times;
  for (std::size_t move = 0; move < play.size(); ++move) {
    orders = orders * (move / players + 1) / ++times[{move % players, play[move]}];
  }
  return orders;
}

/// Every play with each player's takes falling, in descending order.
void extend(const Game& game, Pile pile, Takes& play, std::vector<Takes>& plays) {
  if (pile == 0) return plays.push_back(play);
  const std::size_t players = game.players();
  const MoveSet& set = game.moves(play.size() % players);
  const Pile top = play.size() < players ? pile : std::min(pile, play[play.size() - players]);
  for (Pile take = top; take > 0; --take) {
    Count made = 0;
    for (std::size_t at = play.size() % players; at < play.size(); at += players) {
      made += play[at] == take ? 1U : 0U;
    }
    if (made >= set.supply(take).value_or(largest)) continue;
    play.push_back(take);
    extend(game, pile - take, play, plays);
    play.pop_back();
  }
}

struct Expected {
  Expected(const Game& game, const Question& question, Pile pile) {
    Takes play;
    extend(game, pile, play, plays);
    std::stable_sort(plays.begin(), plays.end(),
                     [](const Takes& a, const Takes& b) { return a.size() < b.size(); });
    if (plays.empty()) return;
    const Count best = (question.plays == Plays::longest ? plays.back() : plays.front()).size();
    const Selection lengths{question.plays == Plays::of_lengths
                                ? question.lengths
                                : std::vector<Selection::Range>{{best, best}}};
    std::erase_if(plays, [&](const Takes& one) { return !lengths.holds(one.size()); });
    if (!plays.empty()) moves = plays[0].size();
    for (const Takes& one : plays) count += question.ordered ? orders_of(one, game.players()) : 1;
    if (question.modulus) count %= *question.modulus;
  }

  std::vector<Takes> plays;
  Answer moves;
  Count count = 0;
};

Question any_question(Dice& dice) {
  Question question{.ordered = dice.between(0, 2) == 0};
  if (dice.between(0, 2) == 0) {
    question.modulus = dice.between(0, 1) == 0 ? dice.between(1, 9) : largest;
  }
  const Count length = dice.between(0, 7);
  const Pile kind = dice.between(0, 6);
  if (kind == 0) return question;
  question.plays = kind == 1 ? Plays::longest : Plays::of_lengths;
  if (kind == 2) question.lengths = {{length, length}};
  if (kind == 3) question.lengths = {{length, largest}};
  if (kind == 4) question.lengths = {{length, length + 1}, {length + 4, length + 6}};
  if (kind >= 5) question.lengths = {{0, largest}};
  return question;
}

std::vector<std::string> any_game(Dice& dice, int round) {
  if (round % 8 == 7) {
    std::vector<std::string> sets(dice.between(1, 2));
    for (std::string& set : sets) set = std::to_string(dice.between(2, 4)) + "^k";
    return sets;
  }
  return round % 4 == 0 ? dice.sets(1, 9) : dice.any_sets(3, 9, round % 4 == 1);
}

TEST_CASE("a solver's answers, plays, counts and hunts are those of the enumeration") {
  Dice dice(50);
  for (int round = 0; round < 600; ++round) {
    const auto sets = any_game(dice, round);
    const Game game = game_of(sets);
    const Question question = any_question(dice);
    INFO(joined(sets), "round ", round);
    constexpr Pile last = 18;
    std::vector<Expected> expected;
    for (Pile pile = 0; pile <= last; ++pile) expected.emplace_back(game, question, pile);
    Solver solver(game, {}, with_count(question));
    const auto check_count = [&](const Row& row) {
      const auto pile = static_cast<Pile>(row.pile);
      INFO("pile ", pile);
      REQUIRE(shown(row.answer) == shown(expected[pile].moves));
      REQUIRE(row.count == std::to_string(expected[pile].count));
    };
    for (int tried = 0; tried < 3; ++tried) {
      const Pile pile = dice.between(0, last);
      INFO("pile ", pile);
      REQUIRE(shown(solver.answer(pile)) == shown(expected[pile].moves));
      std::vector<Takes> plays;
      solver.for_each_best_play(pile, [&](const Play& play) {
        plays.push_back(takes_of(play));
        return true;
      });
      if (!question.ordered) REQUIRE(plays == expected[pile].plays);
      solver.for_each_row({&pile, 1}, check_count);
      check_count(solver.row(pile));
    }
    Count rows = 0;
    Solver(game, {}, with_count(question)).for_each_row(0, last, [&](const Row& row) {
      check_count(row);
      ++rows;
    });
    REQUIRE(rows == last + 1);
    std::map<Answer, Count> census;
    std::optional<Pile> last_impossible;
    Takes records;
    for (Pile pile = 1; pile <= last; ++pile) {
      ++census[expected[pile].moves];
      if (!expected[pile].moves) last_impossible = pile;
      if (expected[pile].moves > (records.empty() ? Answer{} : expected[records.back()].moves)) {
        records.push_back(pile);
      }
    }
    solver.census(1, last, [&](const CensusRow& row) { REQUIRE(census[row.moves] == row.piles); });
    REQUIRE(solver.find(Landmark::last_impossible, 1, last).pile == last_impossible);
    Takes found;
    for_each_record(solver, 1, last, [&](Pile pile, Count) { found.push_back(pile); });
    REQUIRE(found == records);
  }
}

TEST_CASE("an engine answers a question rightly, or not at all if it has not opted in") {
  for (const detail::EngineEntry& entry : detail::all_engines()) {
    if (entry.lifetime == detail::EngineEntry::Lifetime::per_range) continue;
    // These serve only large piles, or the rests of a play. Tests of their own reach them.
    const bool needs_more =
        entry.name == "digit search" || entry.name == "cubic search" || entry.name == "traceback" ||
        (entry.name == "integer program" && !Forced(Game(), {entry.name}).has_engine());
    const bool has_opted_in =
        entry.aims.has(detail::Aim::least_length) || entry.aims.has(detail::Aim::longest);
    Dice dice(51);
    int answered = 0;
    for (int round = 0; round < (entry.name == "integer program" ? 60 : 300); ++round) {
      const auto sets =
          round % 10 == 9 ? std::vector<std::string>{"2^k", "3^k"} : any_game(dice, round);
      const Count length = dice.between(3, 9);
      const Question question = round % 3 == 0
                                    ? Question{Plays::longest}
                                    : Question{Plays::of_lengths, {{length, length + 1}}};
      const Pile pile = dice.between(length, 24);
      INFO(std::string(entry.name), ": ", joined(sets), "pile ", pile, " round ", round);
      try {
        const Answer moves = Forced(game_of(sets), {entry.name}, question).fewest(pile);
        REQUIRE(shown(moves) == shown(Expected(game_of(sets), question, pile).moves));
        ++answered;
      } catch (const LimitError&) {
        REQUIRE(entry.name != "general search");
      }
    }
    INFO(std::string(entry.name), " answered ", answered);
    CHECK((has_opted_in && !needs_more ? answered >= 5 : answered == 0));
  }
}

TEST_CASE("each way to count matches the enumeration wherever it quotes a price") {
  for (const detail::CountMethod* const method : detail::all_count_methods()) {
    Dice dice(52);
    int counted = 0;
    for (int round = 0; round < 800 || (counted < 10 && round < 8000); ++round) {
      const auto sets = any_game(dice, round);
      const Game game = game_of(sets);
      const Question question = any_question(dice);
      const Pile pile = dice.between(1, 18);
      const Expected expected(game, question, pile);
      if (!expected.moves) continue;
      INFO(std::string(method->name), ": ", joined(sets), "pile ", pile, " round ", round);
      Forced forced(game, {"table"}, question);
      const detail::Arithmetic arithmetic{question.modulus, forced.budget, forced.meter};
      const Match match{pile, expected.moves};
      const detail::CountTask task(forced.chooser.context(), arithmetic,
                                   detail::CountedPiles(match));
      if (!method->price(task)) continue;
      std::string digits;
      digits = method->count(task).spell(0, digits);
      REQUIRE(digits == std::to_string(expected.count));
      ++counted;
    }
    CHECK_MESSAGE(counted >= 5, std::string(method->name));
  }
}

TEST_CASE("the table of lengths answers whole ranges as the general search does each pile") {
  Dice dice(54);
  int served = 0;
  for (int round = 0; round < 150; ++round) {
    const auto sets = dice.any_sets(3, 14, round % 2 == 0);
    const Question question = any_question(dice);
    INFO(joined(sets), "round ", round);
    Forced forced(game_of(sets), {"length table"}, question);
    Forced search(game_of(sets), {"general search"}, question);
    const Pile first = dice.between(0, 90);
    const detail::GameContext& context = forced.chooser.context();
    if (context.aim != detail::Aim::least_length &&
        (sets.size() == 1 || !context.supplies.may_bind(first))) {
      continue;
    }
    forced.report({first, first + 70}, [&](Pile pile, Answer moves) {
      if (pile < 40 || pile % 8 == 0) {
        REQUIRE_MESSAGE(shown(moves) == shown(search.fewest(pile)), pile);
      }
    });
    ++served;
  }
  CHECK(served >= 60);
}

TEST_CASE("the fewest moves without lengths or supplies answer a range where they can") {
  Dice dice(55);
  int served = 0;
  for (int round = 0; round < 120; ++round) {
    auto sets = dice.sets(2, 9);
    Question question = any_question(dice);
    if (question.plays == Plays::longest) question = {};
    const bool has_supplies =
        round % 2 == 0 || question.lengths.empty() || question.lengths[0].least == 0;
    if (has_supplies) sets[0] = "[" + sets[0] + ",1]:8";
    INFO(joined(sets), "round ", round);
    Forced forced(game_of(sets), {"fewest first", "general search"}, question);
    Forced search(game_of(sets), {"general search"}, question);
    if (has_supplies && !forced.chooser.context().supplies.may_bind(30)) continue;
    forced.report({has_supplies ? 30U : 0U, 150}, [&](Pile pile, Answer moves) {
      REQUIRE_MESSAGE(shown(moves) == shown(search.fewest(pile)), pile);
    });
    ++served;
  }
  CHECK(served >= 100);
}

TEST_CASE("the tables for supplies and lengths tell the best of an interval as a search does") {
  Dice dice(58);
  int served = 0;
  for (int round = 0; round < 200; ++round) {
    const auto sets = dice.any_sets(round % 2 == 0 ? 1 : 2, 40, true);
    const Count length = dice.between(2, 5);
    const Question question = round % 3 == 0
                                  ? Question{Plays::of_lengths, {{length, length}}}
                                  : Question{round % 3 == 1 ? Plays::longest : Plays::shortest};
    Forced tables(game_of(sets), {"knapsack", "length table"}, question);
    Forced search(game_of(sets), {"general search"}, question);
    detail::Request request = tables.chooser.context().request_for(dice.between(70, 150));
    request.slack = dice.between(1, round % 5 == 0 ? 69 : 5);
    if (!request.respects_supplies) continue;
    INFO(joined(sets), "round ", round);
    REQUIRE(shown(detail::answer_request(tables.chooser, request, tables.meter)) ==
            shown(detail::answer_request(search.chooser, request, search.meter)));
    ++served;
  }
  CHECK(served >= 150);
}

TEST_CASE("the traceback gives the plays that the general search does") {
  Dice dice(56);
  int served = 0;
  for (int round = 0; round < 200; ++round) {
    const auto sets = dice.any_sets(1, round % 2 == 0 ? 12 : 90, true);
    const Question question{round % 3 == 0 ? Plays::longest : Plays::shortest};
    const Pile pile = dice.between(20, 200);
    INFO(joined(sets), "pile ", pile, " round ", round);
    Forced traceback(game_of(sets), {"table", "longest table", "knapsack", "traceback"}, question);
    Forced search(game_of(sets), {"general search"}, question);
    try {
      REQUIRE(traceback.best_plays(pile, 20) == search.best_plays(pile, 20));
    } catch (const LimitError&) {
      continue;  // No table serves an interval where no supply binds.
    }
    for (const MethodWork& work : traceback.meter.work()) {
      served += work.method == "traceback" ? 1 : 0;
    }
  }
  CHECK(served >= 60);
}

TEST_CASE("counts that a solver has kept are those that it would make afresh") {
  Question question = Question::ways();
  question.modulus = 1'000'000'007;
  const Game game = game_of({"6,14,2*k^2+20"});
  std::vector<std::string> fresh;
  Solver(game, {}, question).for_each_row(0, 9000, [&](const Row& row) {
    fresh.push_back(row.count);
  });
  const auto check = [&](const Row& row) {
    REQUIRE(row.count == fresh[static_cast<Pile>(row.pile)]);
  };
  Solver solver(game, {}, question);
  Dice dice(57);
  for (Pile last = 900; last <= 9000; last += 900) {
    Takes piles(300);
    for (Pile& pile : piles) pile = dice.between(0, last);
    solver.for_each_row(piles, check);
    solver.for_each_row(last - 99, last, check);
  }
  const auto counting_steps = [&] {
    Count steps = 0;
    for (const MethodWork& work : solver.work_by_method()) {
      steps += work.method.starts_with("count") ? work.steps : 0;
    }
    return steps;
  };
  const Count before = counting_steps();
  solver.for_each_row(1, 8000, check);
  CHECK(counting_steps() == before);
}

TEST_CASE("greedy for a whole range is greedy for each pile, however far out") {
  Dice dice(53);
  for (int round = 0; round < 150; ++round) {
    const auto sets = dice.any_sets(3, round % 3 == 0 ? 3000 : 30, round % 2 == 0);
    const Game game = game_of(sets);
    const Pile first =
        round % 4 < 2 ? 0 : dice.with_bits(dice.between(8, round % 4 == 2 ? 24 : 64)) / 1024 * 1024;
    INFO(joined(sets), "from ", first);
    // So little memory makes its blocks short.
    Forced forced(game, {"greedy ranges"}, {Plays::greedy}, {.max_memory = 1 << 16});
    Pile next = first;
    forced.report({first, first + 1023}, [&](Pile pile, Answer moves) {
      REQUIRE(pile == next++);
      if (moves != (first == 0 ? plain_greedy(game, pile) : greedy_answer(game, pile))) FAIL(pile);
    });
    REQUIRE(next == first + 1024);
  }
}

// The counts are from Project Euler 31 and OEIS A000041, A018819 and A000045.
TEST_CASE("large questions get their known answers") {
  const auto ways = [](const char* set, Pile pile, bool ordered = false,
                       std::optional<Count> modulus = {}) {
    return Solver(MoveSet::parse(set), {}, {.ordered = ordered, .modulus = modulus}).ways(pile);
  };
  CHECK(ways("1,2,5,10,20,50,100,200", 200) == "73682");
  CHECK(ways("k", 200) == "3972999029388");
  CHECK(ways("2^k", 100) == "9828");
  CHECK(ways("1,2", 90, true) == "4660046610375530309");
  CHECK(ways("1,2", largest) == "9223372036854775808");
  CHECK(ways("1,2", 60'000'000'000'000'009, true, 10) == "5");  // Last digits repeat after 60.
  CHECK(Solver(Game(), {}, {Plays::longest}).answer(largest) == largest);
}

}  // namespace
}  // namespace stones::test
