#include <doctest/doctest.h>

#include <future>
#include <numeric>
#include <thread>

#include "bags/methods/state_list.hpp"
#include "choice/batch.hpp"
#include "pipeline.hpp"
#include "reference.hpp"
#include "rig.hpp"

namespace stones::test {
namespace {

TEST_SUITE_BEGIN("threads");

TEST_CASE("a pipeline delivers in order, up to its first error") {
  Takes results(3);
  Takes delivered;
  const auto compute = [&](const detail::Task& task) {
    if (task.index >= 500) throw std::range_error(std::to_string(task.index));
    results[task.slot] = task.index;
  };
  const auto deliver = [&](const detail::Task& task) {
    delivered.push_back(results[task.slot]);
    return true;
  };
  CHECK_THROWS_WITH(detail::run_pipeline({1000, 4, results.size()}, compute, deliver), "500");
  REQUIRE(delivered.size() == 500);
  for (Pile index = 0; index < 500; ++index) REQUIRE(delivered[index] == index);
}

TEST_CASE("threads that share a long list of states find the best of all subsets") {
  Dice dice(38);
  std::vector<detail::Piece> pieces;
  std::vector<Pile> sums{0};
  for (std::size_t item = 0; item < 19; ++item) {
    const Pile size = 2 * dice.between(Pile{1} << 40, Pile{1} << 41);
    pieces.push_back({size, size, item, 1});
    for (std::size_t at = sums.size(); at-- > 0;) sums.push_back(sums[at] + size);
  }
  const Pile capacity = *std::max_element(sums.begin(), sums.end()) / 2 | 1;
  std::erase_if(sums, [&](Pile sum) { return sum > capacity; });
  Rig rig;
  rig.limits.threads = 4;
  detail::NoHistory none;
  detail::StateList<std::int64_t, detail::NoHistory> states(pieces, capacity, none,
                                                            {{}, rig.limits, rig.budget});
  states.run(rig.meter);
  CHECK(states.best_value() == *std::max_element(sums.begin(), sums.end()));
  CHECK(rig.budget.peak() > 2'000'000);  // So the list was long enough to share.
}

TEST_CASE("a range is the same on any number of threads") {
  struct Case {
    std::vector<std::string> sets;
    Pile first;
    Pile last;
  };
  for (const Case& test :
       std::vector<Case>{{{"2^k", "3^k"}, 1, 3'500'000},
                         {{"squares"}, 1, 600'000},
                         {{"primes", "cubes"}, 1, 3'000'000},
                         {{"fibonacci"}, Pile{1} << 50, (Pile{1} << 50) + 300}}) {
    Solver one(game_of(test.sets));
    Solver many(game_of(test.sets), {.threads = 3});
    const bool same =
        answers_of(one, test.first, test.last) == answers_of(many, test.first, test.last);
    CHECK_MESSAGE(same, joined(test.sets));
  }
}

TEST_CASE("a batch is the same on any number of threads, while the table grows under it") {
  Dice dice(14);
  Takes piles(5000);
  for (Pile& pile : piles) pile = dice.with_bits(dice.between(1, 45));
  const auto answers_with = [&](unsigned threads) {
    std::vector<Answer> answers;
    Solver(Game(), {.threads = threads}).for_each_answer(piles, [&](Pile, Answer moves) {
      answers.push_back(moves);
    });
    return answers;
  };
  // Two solvers at once must not interfere either.
  auto many = std::async(std::launch::async, answers_with, 4U);
  const std::vector<Answer> one = answers_with(1);
  CHECK(one.size() == piles.size());
  CHECK(one == many.get());
}

TEST_CASE("a batch and a range go on in order after a table has let them down") {
  // Greedy is tried first, but is not best from 1200000 on.
  const Game game = game_of({"1,3e5,9e5,1e6,2^40"});
  const Pile first = 2'000'000;
  const Reference reference(game, first + 200);
  Takes piles(200);
  std::iota(piles.begin(), piles.end(), first);
  for (const bool as_range : {false, true}) {
    Forced forced(game, {"canonical", "general search", "pile by pile"});
    forced.chooser.add_credit(1'000'000);
    Pile next = first;
    const detail::VisitAnswer check = [&](Pile pile, Answer moves) {
      REQUIRE((pile == next++ && moves == reference.at(pile)));
    };
    if (as_range) {
      forced.report({first, piles.back()}, check);
    } else {
      detail::answer_batch(forced.chooser, {piles, 0, check}, forced.meter);
    }
    CHECK(next == piles.back() + 1);
    CHECK(forced.chooser.tables_built_in_vain() == 1);
  }
}

TEST_CASE("a visitor that outlasts an engine's turn sees each pile once") {
  constexpr Pile last = 4'000'000;
  std::vector<Answer> plain(last + 1);
  Solver().for_each_block(1, last, [&](const Block& block) {
    block.for_each([&](Pile pile, Answer moves) { plain[pile] = moves; });
  });
  Pile next = 2;
  Count wrong = 0;
  Solver(game_of({"2*2^k", "2*3^k"})).for_each_block(2, 2 * last, [&](const Block& block) {
    if (next == 2) std::this_thread::sleep_for(std::chrono::milliseconds(400));
    block.for_each([&](Pile pile, Answer moves) {
      wrong += pile != next++ || moves != (pile % 2 == 0 ? plain[pile / 2] : Answer{}) ? 1U : 0U;
    });
  });
  CHECK(wrong == 0);
  CHECK(next == 2 * last + 1);
}

TEST_CASE("a visitor that throws ends every thread") {
  Solver solver(Game(), {.threads = 3});
  const auto leave = [](const Block&) { throw std::range_error("enough"); };
  CHECK_THROWS_WITH(solver.for_each_block(1'000'000'000, ~Pile{0}, leave), "enough");
  CHECK(solver.fewest_moves(37) == 3);
}

TEST_SUITE_END();

}  // namespace
}  // namespace stones::test
