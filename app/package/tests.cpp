#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "package/problem.hpp"
#include "stones/greedy.hpp"

namespace stones::app {
namespace {

using Piles = std::vector<Pile>;

constexpr Pile most_scanned = 1'000'000;

// At 21 bytes a line, the answers of a test stay within the 8 MiB that judges allow.
constexpr Count most_cases = 300'000;

Piles generate(TestPlan plan, TestKind kind, Count cases, const Game& game, Solver& solver) {
  plan.kind = kind;
  plan.cases = cases;
  plan.single = false;
  Piles numbers;
  generate_test(plan, game, solver, [&](Pile number) { numbers.push_back(number); });
  return {numbers.begin() + 1, numbers.end()};
}

/// Piles at which a solution goes wrong if it misses a player's largest take, or starts with the
/// wrong player. A largest take shows soonest just above itself.
Piles piles_against_slips(const Problem& problem, Solver& solver, const Limits& limits) {
  const Game& game = problem.rules.game;
  const TestPlan& plan = problem.plan;
  Piles found;
  const auto add_difference = [&](const Game& wrong, Pile near) {
    Solver slipping(wrong, limits);
    const Pile first = std::max(near, plan.min_pile);
    const Pile tries = plan.max_pile <= most_scanned ? plan.max_pile : 3;
    for (Pile pile = first; pile - first <= std::min(tries, plan.max_pile - first); ++pile) {
      if (slipping.fewest_moves(pile) != solver.fewest_moves(pile)) return found.push_back(pile);
    }
  };
  for (std::size_t player = 0; player < game.players(); ++player) {
    if (player > 0) add_difference(game.starting_with(player), 1);
    const Pile largest = game.moves(player).largest_up_to(plan.max_pile).value_or(0);
    if (largest < 2) continue;
    std::vector<MoveSet> sets;
    for (std::size_t other = 0; other < game.players(); ++other) {
      sets.push_back(other == player ? game.with_max_take(largest - 1).moves(other)
                                     : game.moves(other));
    }
    // Far out, a game without its largest take may be a much harder one, so the pile goes untried.
    if (plan.max_pile <= most_scanned) {
      add_difference(Game(sets), largest);
    } else if (largest >= plan.min_pile && plan.max_pile - largest >= player) {
      found.push_back(largest + player);
    }
  }
  return found;
}

/// A few small piles, an impossible one if there is any, and last an instructive one.
Piles sample_piles(const Piles& small, std::optional<Pile> trap, Count cases, Solver& solver) {
  const auto by_moves = [&](Pile a, Pile b) {
    return solver.fewest_moves(a) < solver.fewest_moves(b);
  };
  const auto early = small.begin() + std::min<std::ptrdiff_t>(std::ssize(small), 20);
  const Pile worked = trap.value_or(*std::max_element(small.begin(), early, by_moves));
  std::set<Pile> others{small.front(), small[std::min<std::size_t>(small.size() - 1, 4)]};
  if (const Pile least = *std::min_element(small.begin(), early, by_moves);
      !solver.fewest_moves(least)) {
    others.insert(least);
  }
  others.erase(worked);
  Piles piles(others.begin(), others.end());
  piles.resize(std::min<Count>(piles.size(), cases - 1));
  piles.push_back(worked);
  return piles;
}

}  // namespace

std::vector<Test> make_tests(const Problem& problem, Solver& solver, const Limits& limits) {
  const Game& game = problem.rules.game;
  TestPlan plan = problem.plan;
  const Count cases = plan.single ? 1 : std::min(plan.cases, most_cases);
  const Count few = std::clamp<Count>(3 * cases, 10, 60);
  // The three random tests are held as numbers and as text, and then copied among the files.
  if (3 * cases * (160 + 3 * problem.impossible.size()) > limits.max_memory) {
    throw LimitError(LimitError::Cause::memory, "tests of so many piles do not fit in memory");
  }

  // Records and greedy's first failure need a scan, so they are sought near the start only.
  TestPlan start = plan;
  start.max_pile = plan.min_pile + std::min(plan.max_pile - plan.min_pile,
                                            plan.min_pile <= most_scanned ? most_scanned : 30);
  const std::optional<Pile> trap =
      solver.find(Landmark::greedy_fails, start.min_pile, start.max_pile).pile;
  const Piles small = generate(plan, TestKind::small, few, game, solver);
  const Piles hard = generate(plan, TestKind::hard, few, game, solver);
  Piles traps(trap ? 1 : 0, trap.value_or(0));
  Piles hardest;
  for (const Pile pile : hard) {
    (greedy_moves(game, pile, limits) != solver.fewest_moves(pile) ? traps : hardest)
        .push_back(pile);
  }

  std::vector<Test> tests{{"sample/1", sample_piles(small, trap, cases, solver)}};
  std::set<Piles> seen{tests[0].piles};
  const auto add = [&](std::string_view kind, const Piles& piles) {
    for (auto next = piles.begin(); next != piles.end();) {
      const auto end = next + std::min(static_cast<std::ptrdiff_t>(cases), piles.end() - next);
      if (seen.emplace(next, end).second) {
        tests.push_back({fmt::format("secret/{:03}-{}", tests.size(), kind), {next, end}});
      }
      next = end;
    }
  };
  add("small", small);
  add("edge", generate(plan, TestKind::edge, few, game, solver));
  add("slips", piles_against_slips(problem, solver, limits));
  add("records", generate(start, TestKind::records, few, game, solver));
  add("greedy", traps);
  add("hard", hardest);
  add("random", generate(plan, TestKind::random, std::max(3 * cases, few), game, solver));
  // A test must be secret even where the bounds allow only the sample's piles.
  if (tests.size() == 1) tests.push_back({"secret/001-small", tests[0].piles});

  for (Test& test : tests) {
    if (!plan.single) test.input = fmt::format("{}\n", test.piles.size());
    solver.for_each_answer(test.piles, [&](Pile pile, Answer moves) {
      test.input += fmt::format("{}\n", pile);
      test.answer.append(moves ? std::to_string(*moves) : problem.impossible).append("\n");
      test.defeats_greedy = test.defeats_greedy || greedy_moves(game, pile, limits) != moves;
    });
  }
  return tests;
}

}  // namespace stones::app
