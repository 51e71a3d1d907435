#include <doctest/doctest.h>

#include <numeric>
#include <set>

#include "engines/ranges/totals.hpp"
#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

Takes matches_of(Solver& solver, Pile first, Pile last, const Selection& selection) {
  Takes piles;
  solver.for_each_match(first, last, selection, [&](std::span<const Match> matches) {
    for (const Match& match : matches) piles.push_back(match.pile);
  });
  return piles;
}

Takes records_of(Solver& solver, Pile first, Pile last) {
  Takes piles;
  for_each_record(solver, first, last, [&](Pile pile, Count) { piles.push_back(pile); });
  return piles;
}

template <class Holds>
Takes piles_where(Pile first, Pile last, const Holds& holds) {
  Takes piles;
  for (Pile pile = first; pile <= last; ++pile) {
    if (holds(pile)) piles.push_back(pile);
  }
  return piles;
}

std::optional<Pile> first_of(const Takes& piles) {
  return piles.empty() ? std::nullopt : std::optional(piles.front());
}
std::optional<Pile> last_of(const Takes& piles) {
  return piles.empty() ? std::nullopt : std::optional(piles.back());
}

TEST_CASE("greedy that skips rounds matches plain greedy") {
  Dice dice(15);
  for (int round = 0; round < 1000; ++round) {
    const Game game = game_of(dice.any_sets(3, 30, round % 2 == 0));
    const Pile pile = dice.between(0, 2000);
    REQUIRE(greedy_answer(game, pile) == plain_greedy(game, pile));
    const auto [play, left] = greedy_play(game, pile);
    const Takes takes = takes_of(play);
    REQUIRE(std::accumulate(takes.begin(), takes.end(), left) == pile);
  }
}

TEST_CASE("each question about a range matches a scan of the table") {
  Dice dice(26);
  for (int round = 0; round < 400; ++round) {
    const bool supplied = round % 4 == 0;
    const auto sets =
        round % 4 == 1 ? dice.sets(2, 40) : dice.any_sets(3, round % 4 == 2 ? 900 : 40, supplied);
    const Game game = game_of(sets);
    const Pile first = round % 3 == 0 ? dice.between(0, 1) : dice.between(0, 300);
    const Pile last = first + dice.between(0, supplied ? 300 : 6000);
    INFO(joined(sets), first, "..", last);
    Solver solver(game);
    std::vector<Answer> moves;
    if (supplied) {
      Forced table(game, {"table", "knapsack", "length table"});
      for (Pile pile = 0; pile <= last; ++pile) moves.push_back(table.fewest(pile));
    } else {
      const Reference reference(game, last);
      for (Pile pile = 0; pile <= last; ++pile) moves.push_back(reference.at(pile));
    }

    const Takes possible =
        piles_where(first, last, [&](Pile pile) { return moves[pile].has_value(); });
    CHECK(Solver(game).find(Landmark::first_possible, first, last).pile == first_of(possible));
    CHECK(solver.find(Landmark::last_possible, first, last).pile == last_of(possible));
    CHECK(solver.find(Landmark::last_impossible, first, last).pile ==
          last_of(piles_where(first, last, [&](Pile pile) { return !moves[pile]; })));
    CHECK(solver.find(Landmark::first_impossible, first, last).pile ==
          first_of(piles_where(first, last, [&](Pile pile) { return !moves[pile]; })));
    CHECK(solver.find(Landmark::greedy_fails, first, last).pile ==
          first_of(piles_where(first, last, [&](Pile pile) {
            return moves[pile] && greedy_answer(game, pile) != moves[pile];
          })));
    Answer most;
    CHECK(records_of(solver, first, last) == piles_where(first, last, [&](Pile pile) {
            return moves[pile] > most && (most = moves[pile]);
          }));
    const Count least = dice.between(0, 5);
    for (const Selection& selection :
         std::vector<Selection>{{{{least, least}}},
                                {{{least, largest}}},
                                {{}, true},
                                {{{1, 1}, {least + 1, least + 2}}, true}}) {
      CHECK(matches_of(solver, first, last, selection) ==
            piles_where(first, last, [&](Pile pile) { return selection.holds(moves[pile]); }));
    }
  }
}

TEST_CASE("with no end, the theorems match a scan far past their answers") {
  Dice dice(27);
  for (int round = 0; round < 600; ++round) {
    std::vector<std::string> sets(round % 10 == 0 ? 2 : 1);
    for (std::string& set : sets) {
      set = round % 3 == 0 ? "1" : std::to_string(dice.between(2, 60));
      for (Pile coins = dice.between(0, 3); coins > 0; --coins) {
        set.append(",").append(std::to_string(dice.between(2, 60)));
      }
      if (round % 7 == 0) set.append("..").append(std::to_string(dice.between(60, 64)));
      if (round % 10 == 1) set.append(",").append(std::to_string(dice.between(1, 20))).append(":2");
    }
    INFO(joined(sets));
    const Game game = game_of(sets);
    Solver solver(game);
    const std::vector<Answer> moves = answers_of(solver, 0, 20000);
    const std::optional<Pile> impossible =
        last_of(piles_where(1, 20000, [&](Pile pile) { return !moves[pile]; }));
    const Sighting found = solver.find(Landmark::last_impossible);
    CHECK(found.is_endless == (impossible > 19000));
    if (!found.is_endless) CHECK(found.pile == impossible);
    if (round % 10 == 1) continue;
    CHECK(solver.find(Landmark::greedy_fails).pile ==
          first_of(piles_where(1, 20000, [&](Pile pile) {
            return moves[pile] && greedy_answer(game, pile) != moves[pile];
          })));
  }
}

TEST_CASE("thousands of records come in a few batches") {
  // Greedy is best for the first two, so they need no scan.
  for (const char* const set : {"1,2,5", "3,6,15", "4,5"}) {
    INFO(set);
    const Reference reference(game_of({set}), 40'000);
    Takes piles;
    std::size_t batches = 0;
    Solver(game_of({set})).for_each_record_batch(7, 40'000, [&](std::span<const Match> records) {
      ++batches;
      for (const auto& [pile, moves] : records) {
        REQUIRE(moves == reference.at(pile));
        piles.push_back(pile);
      }
    });
    Answer most;
    CHECK(piles == piles_where(7, 40'000, [&](Pile pile) {
            return reference.at(pile) > most && (most = reference.at(pile));
          }));
    CHECK(batches < piles.size() / 20);
  }
}

TEST_CASE("a hunt with no end stops where nothing can follow") {
  Solver contest;
  CHECK(matches_of(contest, 1, largest, {{{1, 1}}}).size() == 64);
  CHECK(matches_of(contest, 1, largest, {{}, true}).empty());
  Solver squares(game_of({"squares"}));
  CHECK(records_of(squares, 1, largest) == Takes{1, 2, 3, 7});
  Solver binary(Game::from_bases({2}));
  CHECK(records_of(binary, 1, largest).size() == 64);
  Solver wallet(game_of({"25:1,10:3"}));
  CHECK(wallet.find(Landmark::last_possible).pile == 55);
  CHECK(wallet.find(Landmark::last_impossible).is_endless);
  CHECK_FALSE(wallet.find(Landmark::first_possible, 56).pile);
  CHECK(contest.find(Landmark::last_possible).is_endless);
  // Sylvester's formula, and a value of Aardal and Lenstra's.
  CHECK(Solver(game_of({"1e9+7,1e9+9"})).find(Landmark::last_impossible).pile ==
        1000000014000000047);
  CHECK(Solver(game_of({"12223,12224,36674,61119,85569"})).find(Landmark::last_impossible).pile ==
        89643481);
  CHECK_THROWS_AS((void)Solver(game_of({"1e10,1e10+1"})).find(Landmark::last_impossible),
                  LimitError);
}

TEST_CASE("the listed totals are those of the reference's shortest plays") {
  Dice dice(28);
  for (int round = 0; round < 200; ++round) {
    const Game game = game_of(dice.any_sets(3, 60, false));
    const Reference reference(game, 400);
    Rig rig;
    detail::Totals totals(game, rig.budget, rig.meter);
    std::set<Pile> listed;
    for (Count moves = 1; moves <= 3; ++moves) {
      totals.list(moves, 0, 100, 400, [&](Pile total) {
        listed.insert(total);
        return true;
      });
      REQUIRE(Takes(listed.begin(), listed.end()) == piles_where(100, 400, [&](Pile pile) {
                return reference.at(pile).value_or(9) <= moves;
              }));
    }
  }
}

TEST_CASE("a long hunt agrees with the census" * doctest::test_suite("threads")) {
  Solver solver(Game(), {.threads = 2});
  constexpr Pile last = 700'000'000;
  Takes firsts;
  Count hardest = 0;
  solver.census(1, last, [&](const CensusRow& row) {
    firsts.push_back(row.first);
    if (row.moves >= 13) hardest += row.piles;
  });
  CHECK(firsts.back() == 645414665);
  CHECK(records_of(solver, 1, last) == firsts);
  CHECK(matches_of(solver, 1, last, {{{13, largest}}}).size() == hardest);
  const std::vector<MethodWork> work = solver.work_by_method();
  CHECK(std::any_of(work.begin(), work.end(), [](const MethodWork& one) {
    return one.method == "sieve" && one.piles > last / 2;
  }));
}

}  // namespace
}  // namespace stones::test
