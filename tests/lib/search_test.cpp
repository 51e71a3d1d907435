#include <doctest/doctest.h>

#include <algorithm>

#include "engines/common/coarse_table.hpp"
#include "engines/powers/digit_walk.hpp"
#include "engines/powers/low_digit_list.hpp"
#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

/// Every pile up to 600, then a sample of those up to `last`, and the plays of a few.
void check_search(std::string_view engine, const Game& game, Pile last) {
  const Reference reference(game, last);
  Forced search(game, {engine});
  Dice dice(3);
  for (Pile tried = 1; tried <= 1200; ++tried) {
    const Pile pile = tried <= 600 ? tried : dice.between(1, last);
    const std::size_t mover = dice.between(0, game.players() - 1);
    const Answer found = search.fewest(pile, mover);
    if (found != reference.at(pile, mover)) {
      FAIL("pile ", pile, " mover ", mover, ": ", shown(found));
    }
    if (tried % 100 == 0 && tried < 500 && found < 40) {
      REQUIRE_MESSAGE(search.best_plays(pile) == reference.best_plays(pile), pile);
    }
  }
}

void check_power_search(const Game& game, Pile last) {
  check_search("power search", game, last);
  if (Forced(game, {"digit sum"}).has_engine()) check_search("digit sum", game, last);
}

TEST_CASE("the search for powers matches the reference") {
  for (const Takes& bases : std::vector<Takes>{{2, 3},
                                               {3, 2, 3},
                                               {2},
                                               {7, 7},
                                               {3, 5},
                                               {2, 3, 5},
                                               {4, 8},
                                               {2, 4, 8},
                                               {10, 7},
                                               {100, 101},
                                               {335, 2760},
                                               {2, 1000},
                                               {6, 5, 4, 3, 2},
                                               {2, Pile{1} << 63}}) {
    INFO(joined(bases));
    check_power_search(Game::from_bases(bases), 40000);
  }
}

TEST_CASE("the search for powers matches the reference for random bases and a largest take") {
  Dice dice(4);
  for (int round = 0; round < 25; ++round) {
    Takes bases(dice.between(1, 4));
    for (Pile& base : bases) base = dice.between(2, 12);
    const Pile max_take = dice.between(1, 500);
    INFO(joined(bases), max_take);
    check_power_search(Game::from_bases(bases).with_max_take(max_take), 5000);
  }
}

/// Says that its price is `Price`, and that every pile needs `Moves` moves, after 1000 steps.
template <detail::Steps Price, Count Moves>
class Pretender final : public detail::PileEngine {
 public:
  static detail::EngineEntry entry() {
    return {"pretender",
            detail::EngineEntry::Lifetime::per_thread,
            {detail::Aim::shortest},
            [](detail::GameContext&) -> std::unique_ptr<detail::Engine> {
              return std::make_unique<Pretender>();
            },
            true};
  }

  std::optional<detail::Steps> price(const detail::Request&) override { return Price; }

  detail::Outcome answer(const detail::Request&, detail::Steps, detail::Meter& meter) override {
    meter.tick(1000);
    return detail::Outcome::of(Moves);
  }
};

TEST_CASE("a search with a price waits until the others have cost as much") {
  Rig rig;
  const Game game;
  const std::vector list{Pretender<10'000, 1>::entry(), Pretender<0, 2>::entry()};
  detail::Chooser chooser(game, {}, rig.limits, rig.budget, list);
  const auto answer = [&] { return detail::answer_pile(chooser, {100, 0}, rig.meter); };
  for (int pile = 0; pile < 9; ++pile) CHECK(answer() == 2);
  answer();
  CHECK(answer() == 1);
}

TEST_CASE("the search for bases 2 and 3 matches the digit search on large piles") {
  Forced tuned(Game(), {"two-three search"});
  Forced digits(Game(), {"digit search"});
  Dice dice(5);
  for (int round = 0; round < 60; ++round) {
    Pile pile = dice.with_bits(dice.between(round < 10 ? 62 : 31, 64));
    if (round % 2 == 1) {
      // Nearly all moves above the cut: only the list finds such a play.
      pile = dice.between(0, 3);
      for (Pile moves = dice.between(7, 8); moves > 0; --moves) {
        pile += (Pile{1} << dice.between(32, 59)) + detail::powers_of_three[dice.between(21, 37)];
      }
    }
    const std::size_t mover = dice.between(0, 1);
    CHECK_MESSAGE(tuned.fewest(pile, mover) == digits.fewest(pile, mover), pile);
  }
}

TEST_CASE("the list finds each split with at most four digits below the cut") {
  const detail::LowDigitList list;
  Dice dice(18);
  for (int round = 0; round < 100; ++round) {
    Pile twos = 0;
    Pile threes = 0;
    const Pile low_twos = dice.between(0, 4);
    for (Pile move = 0; move < 9; ++move) {
      twos += Pile{1} << (move < low_twos ? dice.between(0, 28) : dice.between(33, 59));
      threes +=
          detail::powers_of_three[move < 4 - low_twos ? dice.between(0, 18) : dice.between(21, 37)];
    }
    const Takes totals = list.totals(twos + threes, {9, 9});
    CHECK(std::count(totals.begin(), totals.end(), threes) > 0);
  }
}

TEST_CASE("the digit walk lists the digits that trying every split finds, on any threads" *
          doctest::test_suite("threads")) {
  const detail::PowerGame game = detail::PowerGame::recognise(Game::from_bases({3, 5})).value();
  const auto digit_sum = [](Pile number, Pile base) {
    Count sum = 0;
    for (; number > 0; number /= base) sum += number % base;
    return sum;
  };
  Rig rig;
  detail::CoarseTable filter({}, 0, rig.caches);
  detail::DigitWalk walk(game, {}, 0, rig.budget);
  Dice dice(29);
  for (unsigned round = 0; round < 30; ++round) {
    const Pile pile = dice.between(1, 60000);
    const detail::PerTeam<Count> quotas{dice.between(3, 9), dice.between(3, 9)};
    Count expected = 0;
    for (Pile threes = 0; threes <= pile; ++threes) {
      expected +=
          digit_sum(threes, 3) <= quotas[0] && digit_sum(pile - threes, 5) <= quotas[1] ? 1U : 0U;
    }
    Count listed = 0;
    walk.run(pile, quotas, filter, 1 + round % 3, rig.meter,
             [&](const auto&) { return ++listed == 0; });
    REQUIRE(listed == expected);
  }
}

/// Returns how many piles up to 400000 the table rules out for so many moves.
Count check_coarse_table(const std::string& set, Pile slack, Count moves) {
  const Game game = game_of({set});
  const Reference reference(game, 400'000);
  Rig rig;
  detail::CoarseTable table(detail::list_takes(game.moves(0), 200).value(), slack, rig.caches);
  table.add_credit(25'000);
  table.prepare(largest, rig.meter);
  Count refuted = 0;
  for (Pile pile = slack; pile <= reference.last(); ++pile) {
    Count fewest = largest;
    for (Pile less = 0; less <= slack; ++less) {
      fewest = std::min(fewest, reference.at(pile - less).value());
    }
    if (!table.may_take(pile, fewest)) FAIL(set, ", pile ", pile);
    refuted += table.may_take(pile, moves) ? 0U : 1U;
  }
  return refuted;
}

TEST_CASE("the coarse table is never above the reference, and is of use") {
  for (const Pile slack : Takes{0, 5}) {
    CHECK(check_coarse_table("2^k,3^k,7*5^k", slack, 2) > 100'000);
    CHECK(check_coarse_table("100^k,101^k", slack, Count{2} * detail::coarse_depth) > 100'000);
  }
}

TEST_CASE("a player may have to split a large move") {
  CHECK(Forced(Game(), {"power search"}).fewest(50000545) == 6);
}

TEST_CASE("huge bases are not counted up to") {
  constexpr Pile half = Pile{1} << 63;
  CHECK(Solver(Game::from_bases({half})).fewest_moves(half - 1) == half - 1);
  CHECK(Solver(Game::from_bases({half, half + 1})).fewest_moves(~Pile{0}) == half - 1);
  CHECK(Solver(Game::from_bases({1000000007, 1000000009})).fewest_moves(1500000000) == 499999992);
}

TEST_CASE("the search for one set matches the reference") {
  std::vector<std::string> sets{"6^k,9^k",       "2^k,3^k", "fibonacci",     "factorials",
                                "10^k,25*100^k", "2*3^k",   "4*3^k,7*5^k",   "fibonacci,factorials",
                                "1,3,4",         "4,6",     "300^k,7*300^k", "536,643,1502,1507"};
  Dice dice(6);
  while (sets.size() < 36) {
    const auto term = [&] { return std::to_string(dice.between(1, 12)); };
    sets.push_back(term() + "*1" + term().substr(0, 1) + "^k," + term() + "*3^k," + term());
  }
  for (const std::string& set : sets) {
    INFO(set);
    check_search("general search", game_of({set}), 30000);
  }
}

TEST_CASE("the search for one set matches closed forms on large piles") {
  Solver fibonacci(game_of({"fibonacci"}));
  Solver factorials(game_of({"factorials"}));
  Solver doubled(game_of({"2*3^k"}));
  Solver ternary(game_of({"3^k"}));
  // Greedy is best for these two sets.
  const auto greedy = [](const MoveSet& set, Pile pile) {
    Count moves = 0;
    for (; pile > 0; ++moves) pile -= set.largest_up_to(pile).value();
    return moves;
  };
  Dice dice(7);
  for (int round = 0; round < 30; ++round) {
    const Pile pile = dice.with_bits(64);
    CHECK(fibonacci.fewest_moves(pile) == greedy(MoveSet::parse("fibonacci"), pile));
    CHECK(factorials.fewest_moves(pile) == greedy(MoveSet::parse("factorials"), pile));
    CHECK(doubled.fewest_moves(pile) ==
          (pile % 2 == 0 ? ternary.fewest_moves(pile / 2) : Answer{}));
  }
}

}  // namespace
}  // namespace stones::test
