#include <doctest/doctest.h>

#include "engines/windows/window.hpp"
#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

TEST_CASE("windows of any size and place match the reference") {
  Dice dice(8);
  for (const Takes& bases : std::vector<Takes>{{2, 3},
                                               {3, 2},
                                               {2},
                                               {2, 2},
                                               {3, 2, 3},
                                               {3, 5},
                                               {2, 3, 5},
                                               {4, 8},
                                               {10, 7},
                                               {100, 101},
                                               {1000},
                                               {335, 2760},
                                               {5, 2, 7, 3, 2},
                                               {2, Pile{1} << 63}}) {
    const Game game = Game::from_bases(bases);
    const Reference reference(game, 60000);
    for (const Pile most : Takes{64, 1024, 16384, 16384}) {
      const Pile size = dice.between(most / 2, most);
      const Pile first = most == 1024 ? 0 : dice.between(0, reference.last() - size);
      INFO(joined(bases), "from ", first, " size ", size);
      Pile next = first;
      // A window hands its few hardest piles to a search.
      Forced(game, {"windows", "power search"})
          .report({first, first + size - 1}, [&](Pile pile, Answer moves) {
            if (pile != next++ || moves != reference.at(pile)) {
              FAIL("pile ", pile, ": ", shown(moves));
            }
          });
      CHECK(next == first + size);
    }
  }
}

TEST_CASE("windows that walk by digits match the search") {
  Dice dice(33);
  for (const Takes& bases : std::vector<Takes>{{2, 3}, {3, 5}, {2, 3, 5}, {10, 7}}) {
    const Game game = Game::from_bases(bases);
    Forced search(game, {"power search"});
    const Pile first = detail::digit_window_from + dice.with_bits(30);
    Pile next = first;
    Forced(game, {"digit windows", "power search"})
        .report({first, first + 2999}, [&](Pile pile, Answer moves) {
          REQUIRE(pile == next++);
          if (pile % 50 == 0) REQUIRE_MESSAGE(moves == search.fewest(pile), joined(bases), pile);
        });
    CHECK(next == first + 3000);
  }
}

TEST_CASE("a range matches the reference across the edges of its blocks") {
  constexpr Pile last = 2'400'000;
  const Reference reference(Game(), last);
  for (const std::uint64_t memory : Takes{1 << 20, 1 << 30}) {
    Solver solver(Game(), {.max_memory = memory});
    const std::vector<Answer> answers = answers_of(solver, 0, last);
    REQUIRE(answers.size() == last + 1);
    for (Pile pile = 0; pile <= last; ++pile) {
      if (answers[pile] != reference.at(pile)) FAIL("pile ", pile, " with memory ", memory);
    }
  }
}

TEST_CASE("windows retreat when memory runs out under them") {
  const Game game = Game::from_bases({2, 3, 5});
  const Reference reference(game, 1'300'000);
  Forced forced(game, {"windows", "power search"}, {}, {.max_memory = 4 << 20, .threads = 1});
  constexpr Pile first = 1000;
  Pile next = first;
  forced.report({first, reference.last()}, [&](Pile pile, Answer moves) {
    if (next == first) forced.budget.charge(forced.budget.available());
    if (pile != next++ || moves != reference.at(pile)) FAIL("pile ", pile);
  });
  CHECK(next == reference.last() + 1);
}

TEST_CASE("far windows match the search, up to 2^64-1") {
  struct Case {
    Takes bases;
    Pile last;
    Pile length;
  };
  Dice dice(9);
  for (const Case& test : std::vector<Case>{{{2, 3}, largest, 20000},
                                            {{2, 3}, (Pile{1} << 40) + 99, 5000000},
                                            {{3, 5}, Pile{1} << 45, 3000},
                                            {{2, 3, 5}, 10000000000, 3000},
                                            {{2, 3, 5}, Pile{1} << 50, 3000},
                                            {{3, 5}, 1000000000000000000, 3000},
                                            {{2, 2}, largest, 3000},
                                            {{4, 8}, largest, 3000},
                                            {{10, 7}, largest, 3000},
                                            {{100, 101}, Pile{1} << 40, 3000},
                                            {{100000, 100003}, 3000000000, 300}}) {
    INFO(joined(test.bases), test.last);
    Solver ranges(Game::from_bases(test.bases), {.threads = 2});
    Solver singles(Game::from_bases(test.bases));
    const Pile first = test.last - (test.length - 1);
    const std::vector<Answer> answers = answers_of(ranges, first, test.last);
    REQUIRE(answers.size() == test.length);
    Takes offsets{0, test.length - 1};
    while (offsets.size() < 12) offsets.push_back(dice.between(0, test.length - 1));
    for (Pile edge = 1 << 20; edge < test.length; edge += 1 << 20) {
      offsets.insert(offsets.end(), {edge - 1, edge});
    }
    for (const Pile offset : offsets) {
      CHECK(answers[offset] == singles.fewest_moves(first + offset));
    }
  }
}

}  // namespace
}  // namespace stones::test
