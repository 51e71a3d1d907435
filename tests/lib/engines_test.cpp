// Forces each engine in turn, so that no other can answer for it.
#include <doctest/doctest.h>

#include <numeric>

#include "engines/coins/canonical.hpp"
#include "engines/general/descent.hpp"
#include "numbers/factors.hpp"
#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

using Names = std::vector<std::string_view>;

bool has_isl() { return Forced(Game(), {"integer program"}).has_engine(); }

/// What the engines say, or nothing if they do not serve the question.
template <class Ask>
auto unless_refused(const Ask& ask) -> std::optional<decltype(ask())> {
  try {
    return ask();
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

void check_game(std::string_view engine, const Game& game, Dice& dice) {
  const Reference reference(game, 900);
  Forced forced(game, {engine});
  for (int tried = 0; tried < 10; ++tried) {
    const Pile pile = dice.between(1, tried < 2 ? 120 : 900);
    const std::size_t mover = dice.between(0, game.players() - 1);
    INFO("pile ", pile, " mover ", mover);
    REQUIRE(shown(forced.fewest(pile, mover)) == shown(reference.at(pile, mover)));
    if (tried >= 2) continue;
    std::vector<Takes> expected = reference.best_plays(pile);
    expected.resize(std::min<std::size_t>(expected.size(), 20));
    REQUIRE(forced.best_plays(pile, 20) == expected);
  }
}

TEST_CASE("the engines for any set answer every question of random games, plays included") {
  for (const std::string_view engine : Names{"table", "general search"}) {
    Dice dice(20);
    for (int round = 0; round < 400; ++round) {
      const auto sets = dice.any_sets(3, round % 2 == 0 ? 12 : 70, false);
      INFO(std::string(engine), ": ", joined(sets), "round ", round);
      const Game game = game_of(sets);
      check_game(engine, round % 5 == 0 ? game.with_max_take(dice.between(5, 200)) : game, dice);
    }
  }
}

std::vector<std::string> finite_sets(Dice& dice, Pile most_players, Pile size) {
  while (true) {
    auto sets = dice.sets(most_players, size);
    if (joined(sets).find_first_not_of("0123456789,. ") == std::string::npos) return sets;
  }
}

TEST_CASE("the integer program answers every question about a few coins and ranges") {
  if (!has_isl()) return;
  Dice dice(20);
  for (int round = 0; round < 30; ++round) {
    const auto sets = finite_sets(dice, 2, round % 2 == 0 ? 12 : 70);
    INFO(joined(sets));
    check_game("integer program", game_of(sets), dice);
  }
}

TEST_CASE("the search for cubics matches the table") {
  Dice dice(32);
  for (const char* set : {"cubes", "k*(k+1)*(k+2)/6", "k*(k+1)*(2*k+1)/6", "k^3+k+1"}) {
    Forced table(game_of({set}), {"table"});
    Forced search(game_of({set}), {"cubic search"});
    for (int round = 0; round < 40; ++round) {
      const Pile pile = dice.between(3'000'000, 4'000'000);
      REQUIRE_MESSAGE(search.fewest(pile) == table.fewest(pile), std::string(set), " ", pile);
    }
  }
}

TEST_CASE("with supplies, answers, plays and their counts match a plain search") {
  Dice dice(22);
  int programs = 0;
  for (int round = 0; round < 500; ++round) {
    const auto sets = dice.any_sets(3, 12, true);
    const Game game = game_of(sets);
    Solver solver(game, {}, with_count());
    Forced search(game, {"general search"});
    Forced table(game, {"table", "knapsack", "length table"});
    Forced program(game, {"integer program"});
    const std::vector<Answer> range = answers_of(solver, 0, 30);
    for (int tried = 0; tried < 4; ++tried) {
      const Pile pile = dice.between(1, 30);
      INFO(joined(sets), "pile ", pile);
      const std::vector<Takes> plays = plays_by_brute_force(game, pile);
      const Answer moves = plays.empty() ? Answer{} : plays[0].size();
      REQUIRE(shown(range[pile]) == shown(moves));
      REQUIRE(shown(table.fewest(pile)) == shown(moves));
      REQUIRE(search.best_plays(pile) == plays);
      REQUIRE(count_of(solver, pile) == plays.size());
      std::optional<Pile> first_take;
      solver.for_each_opening(pile, [&](const Opening& opening) {
        if (opening.best && !first_take) first_take = opening.take;
      });
      REQUIRE(first_take == (plays.empty() ? std::nullopt : std::optional(plays[0][0])));
      if (round % 10 != 0) continue;
      const auto found = unless_refused([&] { return program.best_plays(pile); });
      if (found) REQUIRE(*found == plays);
      programs += found ? 1 : 0;
    }
  }
  CHECK((programs > 30 || !has_isl()));
}

TEST_CASE("with supplies, the table and the search agree on larger piles") {
  Dice dice(23);
  for (int round = 0; round < 150; ++round) {
    const auto sets = dice.any_sets(2, 150, true);
    Forced search(game_of(sets), {"general search"});
    Forced table(game_of(sets), {"table", "knapsack", "length table"});
    Solver solver(game_of(sets));
    for (int tried = 0; tried < 5; ++tried) {
      const Pile pile = dice.between(1, 1500);
      INFO(joined(sets), "pile ", pile);
      const Answer moves = table.fewest(pile);
      REQUIRE(shown(search.fewest(pile)) == shown(moves));
      const std::optional<Play> play = solver.best_play(pile);
      REQUIRE((play ? play->moves() == moves && is_legal(game_of(sets), *play) : !moves));
    }
  }
}

TEST_CASE("greedy answers below its first failure, and nowhere else") {
  const Pile from = detail::greedy_from;
  for (const char* set :
       {"fibonacci", "factorials", "1,5,10,25,100", "1..3,6^k", "1,3e5,9e5,1e6"}) {
    const Game game = game_of({set, set});
    const Reference reference(game, from + 160'000);
    Forced greedy(game, {"canonical"});
    const Pile failure = Solver(game).find(Landmark::greedy_fails).pile.value_or(largest);
    Dice dice(26);
    for (int round = 0; round < 200; ++round) {
      const Pile pile = round == 0 ? 1'200'000 : dice.between(from, reference.last());
      const auto moves = unless_refused([&] { return greedy.fewest(pile); });
      INFO(std::string(set), " ", pile);
      REQUIRE(moves.has_value() == (pile < failure));
      if (moves) REQUIRE(*moves == reference.at(pile));
    }
  }
  CHECK(Solver(game_of({"1,3e5,9e5,1e6"})).find(Landmark::greedy_fails).pile == 1'200'000);
}

TEST_CASE("a divisor common to all takes is divided out for every engine") {
  Dice dice(27);
  for (int round = 0; round < 60; ++round) {
    const Pile unit = dice.between(2, 9);
    const bool supplied = round % 3 == 0;
    std::vector<std::string> sets(dice.between(1, 2));
    for (std::string& set : sets) {
      for (int coin = 0; coin < 3; ++coin) {
        set.append(coin == 0 ? "" : ",").append(std::to_string(unit * dice.between(1, 9)));
        if (supplied) set.append(":").append(std::to_string(dice.between(1, 3)));
      }
    }
    const Game game = game_of(sets);
    Solver solver(game);
    const Pile first = dice.between(0, 20);
    const std::vector<Answer> range = answers_of(solver, first, first + dice.between(0, 20 * unit));
    for (Pile pile = first; pile - first < range.size(); ++pile) {
      INFO(joined(sets), "pile ", pile);
      const std::vector<Takes> plays = plays_by_brute_force(game, pile);
      REQUIRE(shown(range[pile - first]) == shown(plays.empty() ? Answer{} : plays[0].size()));
      std::vector<Takes> found;
      solver.for_each_best_play(pile, [&](const Play& play) {
        found.push_back(takes_of(play));
        return true;
      });
      REQUIRE(found == plays);
    }
  }

  // Only the engines for powers reach so far, and the whole game is not one of powers.
  Solver tenfold(game_of({"10*2^k", "10*3^k"}), {.max_memory = 64 << 20});
  const Pile first = parse_number("1e13+3");
  Solver plain;
  const std::vector<Answer> expected = answers_of(plain, first / 10, first / 10 + 9000);
  Pile pile = first;
  for (const Answer moves : answers_of(tenfold, first, first + 90000)) {
    REQUIRE(moves == (pile % 10 == 0 ? expected[pile / 10 - first / 10] : Answer{}));
    ++pile;
  }
  CHECK(pile == first + 90001);
  Solver top(game_of({"2^63"}));
  CHECK(answers_of(top, largest - 1, largest) == std::vector<Answer>(2));
}

TEST_CASE("the knapsack's cells widen") {
  Forced table(game_of({"1:70000,100000:1"}), {"knapsack"});
  CHECK(table.fewest(170000) == 70001);
  CHECK(table.fewest(70001) == std::nullopt);
}

TEST_CASE("where two engines serve a large pile, they agree") {
  Dice dice(24);
  for (int round = 0; round < 30; ++round) {
    std::vector<std::string> sets(dice.between(1, 2));
    for (std::string& set : sets) {
      for (int coin = 0; coin < 3; ++coin) {
        set.append(coin == 0 ? "" : ",").append(std::to_string(dice.between(20, 150)));
      }
    }
    const Pile pile = dice.with_bits(64);
    INFO(joined(sets), pile);
    const Answer moves = Forced(game_of(sets), {"table"}).fewest(pile);
    if (has_isl()) CHECK(Forced(game_of(sets), {"integer program"}).fewest(pile) == moves);
    if (moves) CHECK(Forced(game_of(sets), {"general search"}).fewest(pile) == moves);
  }
  for (const Takes& bases :
       std::vector<Takes>{{2, 3}, {3, 5}, {10, 7}, {2, 3, 5}, {4, 6}, {5, 4, 2}, {3, 2, 3}}) {
    Forced powers(Game::from_bases(bases), {"power search"});
    Forced digits(Game::from_bases(bases), {"digit search"});
    Forced both(Game::from_bases(bases), {"digit search", "power search"});
    Forced general(Game::from_bases(bases), {"general search"});
    for (int round = 0; round < 20; ++round) {
      // Large enough for the digit walk. Just above a power, a team has turns to spare.
      const Pile pile =
          round % 4 == 3 ? (Pile{1} << 36) + dice.between(1, 300) : dice.with_bits(36);
      const Answer moves = general.fewest(pile);
      CHECK_MESSAGE(powers.fewest(pile) == moves, joined(bases), pile);
      CHECK_MESSAGE(digits.fewest(pile) == moves, joined(bases), pile);
      CHECK_MESSAGE(both.fewest(pile) == moves, joined(bases), pile);
    }
  }
}

TEST_CASE("a long search with its filters matches the reference") {
  const Game game = game_of({"k^4"});
  const Reference reference(game, 3'000'000);
  Forced search(game, {"general search"});
  Dice dice(30);
  for (int round = 0; round < 300; ++round) {
    const Pile pile = dice.between(2'100'000, reference.last());
    REQUIRE(search.fewest(pile) == reference.at(pile));
  }
  CHECK(search.meter.steps() > 4 * detail::steps_before_residue_floor);
}

TEST_CASE("beside a progression, a dense family is searched for one period only") {
  Dice dice(31);
  constexpr Pile last = 40'000;  // Over most_totals_spelled_out steps of the progression.
  for (const char* family : {"squares", "primes", "k*(3*k-1)/2", "(k^2+k+4)/6"}) {
    for (const char* progression : {"3*k+3", "4*k+2", "4*k+4", "4*k+7"}) {
      for (const Game& game :
           {game_of({family, progression}), game_of({progression, family, family})}) {
        Forced table(game, {"table"});  // The reference would take half a minute.
        Forced search(game, {"general search"});
        for (Pile pile = last - 30; pile <= last; ++pile) {
          const std::size_t mover = dice.between(0, 1);
          REQUIRE_MESSAGE(search.fewest(pile, mover) == table.fewest(pile, mover),
                          std::string(family), " ", std::string(progression), " ", pile);
        }
      }
    }
  }
  // No square ends in 7, and no prime but 5 in 5. The progression has fewer members than the
  // primes.
  const auto fewest = [](const char* family, const char* pile) {
    Forced search(game_of({"1000*k+2", family}), {"general search"});
    Answer moves;
    REQUIRE(search.meter.within(100'000, [&] { moves = search.fewest(parse_number(pile)); }));
    return shown(moves);
  };
  CHECK(fewest("squares", "1e18+9") == "4");
  CHECK(fewest("primes", "1e18+7") == "2");
}

TEST_CASE("the sums of two squares are those that trying every root finds") {
  std::uint64_t steps = 0;
  for (detail::Wide number = 0; number < 6000; ++number) {
    std::size_t expected = 0;
    for (detail::Wide y = 0; 2 * y * y <= number; ++y) {
      const detail::Wide x = detail::square_root(number - y * y);
      expected += x * x + y * y == number ? 1 : 0;
    }
    REQUIRE(detail::sums_of_two_squares(number, steps).size() == expected);
  }
  Dice dice(25);
  for (int round = 0; round < 200; ++round) {
    const detail::Wide x = dice.with_bits(dice.between(20, 37));
    const detail::Wide y = dice.between(0, static_cast<Pile>(x));
    const auto sums = detail::sums_of_two_squares(x * x + y * y, steps);
    REQUIRE(std::count(sums.begin(), sums.end(), std::pair(x, y)) == 1);
  }
}

// The values are from the issue tracker of SymPy, OEIS A018899, and closed forms.
TEST_CASE("easy questions about huge piles get their answers") {
  const auto fewest = [](const std::vector<std::string>& sets, const char* pile) {
    return shown(Solver(game_of(sets)).fewest_moves(parse_number(pile)));
  };
  CHECK(fewest({"1..1e9"}, "1e9") == "1");
  CHECK(fewest({"1e9", "1"}, "1e9") == "1");
  CHECK(fewest({"squares"}, "588693170") == "2");
  CHECK(fewest({"squares"}, "7*4^30") == "4");
  CHECK(fewest({"primes"}, "2e9") == "2");
  CHECK(fewest({"primes"}, "2^64-1") == "3");
  CHECK(fewest({"k*(3*k-1)/2"}, "1e9") == "3");
  CHECK(fewest({"2^a*3^b"}, "1441896119") == "7");
  CHECK(fewest({"1,99901..99999"}, "90004100") == "5900");
  CHECK(fewest({"[1..1e9]:1"}, "3e9-2") == "4");
  if (has_isl()) CHECK(fewest({"1e9+7,1e9+9"}, "1e18") == "999999992");
  CHECK(count_of(Solver(game_of({"1,99999,100000"}), {}, with_count()), parse_number("1e18+1")) ==
        2);
  CHECK(count_of(Solver(game_of({"1..100000"}), {}, with_count()), 200001) == 833366667);
  CHECK(takes_of(Solver(game_of({"squares"})).best_play(Pile{112} << 40).value()) ==
        Takes{Pile{100} << 40, Pile{4} << 40, Pile{4} << 40, Pile{4} << 40});
}

}  // namespace
}  // namespace stones::test
