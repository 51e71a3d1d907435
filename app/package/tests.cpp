#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "contest/survey.hpp"
#include "package/problem.hpp"

namespace stones::app {
namespace {

using Piles = std::vector<Pile>;

constexpr Pile most_scanned = 1'000'000;

Piles generate(TestPlan plan, TestKind kind, Count cases, const Problem& problem) {
  plan.kind = kind;
  plan.cases = cases;
  plan.single = false;
  Piles piles;
  generate_test(
      plan, problem.rules.game, problem.jury, [](Count) {},
      [&](Pile pile) { piles.push_back(pile); });
  return piles;
}

/// A few small piles, an impossible one if there is any, and last an instructive one.
Piles sample_piles(const Piles& small, std::optional<Pile> trap, Count cases, Solver& solver) {
  const auto by_moves = [&](Pile a, Pile b) { return solver.answer(a) < solver.answer(b); };
  const auto early = small.begin() + std::min<std::ptrdiff_t>(std::ssize(small), 20);
  const Pile worked = trap.value_or(*std::max_element(small.begin(), early, by_moves));
  std::set<Pile> others{small.front(), small[std::min<std::size_t>(small.size() - 1, 4)]};
  if (const Pile least = *std::min_element(small.begin(), early, by_moves); !solver.answer(least)) {
    others.insert(least);
  }
  others.erase(worked);
  Piles piles(others.begin(), others.end());
  piles.resize(std::min<Count>(piles.size(), cases - 1));
  piles.push_back(worked);
  return piles;
}

/// As many piles as a test may hold, from the top hundredth of the bounds.
Piles largest_piles(const TestPlan& plan, Count cases) {
  const Pile choices = (plan.max_pile - plan.min_pile) / 100 + 1;
  Piles piles(cases);
  for (Count at = 0; at < cases; ++at) piles[at] = plan.max_pile - at % choices;
  return piles;
}

/// The length of a pile's line. Any right play may stand there, and the takes have the most digits
/// if they are all equal.
Count most_bytes_for(const Row& row, std::string_view text, bool with_play) {
  const Count answer = text.size() + 1;
  const auto moves = static_cast<double>(row.answer.value_or(0));
  if (!with_play || moves == 0) return answer;
  const double digits = std::log10(static_cast<double>(row.total) / moves) + 1;
  return answer + static_cast<Count>(std::min(moves * (digits + 1), 1e18));
}

/// The piles in their order, as tests without names whose answers a judge allows.
std::vector<Test> split_by_answers(const Piles& piles, const Jury& jury) {
  std::vector<Test> tests;
  jury.rule_on(piles, [&](const Row& row, std::string_view text) {
    const Count bytes = most_bytes_for(row, text, jury.wants_plays);
    if (tests.empty() || tests.back().answer_bytes + bytes > most_answer_bytes) {
      tests.emplace_back();
    }
    tests.back().piles.push_back(static_cast<Pile>(row.pile));
    tests.back().answer_bytes += bytes;
  });
  return tests;
}

/// Deals chosen piles into secret tests, each pile once.
class Dealer {
 public:
  Dealer(Count cases, const Jury& jury, const std::function<void(const Test&)>& visit)
      : cases_(cases), jury_(jury), visit_(visit) {}

  /// A pile that `must_stay` is kept even if it has a near twin.
  void deal(std::string_view kind, const Piles& piles, bool must_stay = false) {
    Piles hand;
    for (const Pile pile : piles) {
      if (dealt_.contains(pile)) continue;
      const Answer moves = jury_.exact_solver.answer(pile);
      if (cases_ == 1 && !must_stay && has_near_twin(pile, moves)) continue;
      dealt_[pile] = moves;
      hand.push_back(pile);
      if (hand.size() == cases_) add_all(kind, std::exchange(hand, {}));
    }
    if (!hand.empty()) add_all(kind, hand);
  }

  void withhold(Pile pile) { dealt_[pile] = jury_.exact_solver.answer(pile); }

  /// One test, with as many of the piles as fit.
  void fill_test(std::string_view kind, const Piles& piles) {
    add_test(kind, std::move(split_by_answers(piles, jury_).front()));
  }

 private:
  void add_all(std::string_view kind, const Piles& piles) {
    for (Test& test : split_by_answers(piles, jury_)) add_test(kind, std::move(test));
  }

  void add_test(std::string_view kind, Test test) {
    test.name = fmt::format("secret/{:03}-{}", ++tests_, kind);
    visit_(test);
  }

  /// A whole test is not worth a pile within a tenth of an earlier one, with the same answer.
  [[nodiscard]] bool has_near_twin(Pile pile, Answer moves) const {
    return std::any_of(dealt_.begin(), dealt_.end(), [&](const auto& earlier) {
      return earlier.second == moves &&
             std::max(pile, earlier.first) - std::min(pile, earlier.first) <= pile / 10;
    });
  }

  Count cases_;
  const Jury& jury_;
  const std::function<void(const Test&)>& visit_;
  std::map<Pile, Answer> dealt_;
  int tests_ = 0;
};

}  // namespace

void for_each_test(const Problem& problem, const Limits& limits,
                   const std::function<void(const Test&)>& visit) {
  const Game& game = problem.rules.game;
  Solver& solver = problem.jury.exact_solver;
  const TestPlan& plan = problem.plan;
  const Count cases = problem.piles_in_a_test;
  const Count few = std::clamp<Count>(3 * cases, 10, 60);

  // Records and greedy's first failure need a scan, so they are sought near the start only.
  TestPlan start = plan;
  start.max_pile = plan.min_pile + std::min(plan.max_pile - plan.min_pile,
                                            plan.min_pile <= most_scanned ? most_scanned : 30);
  const std::optional<Pile> trap =
      problem.asks_for_fewest()
          ? solver.find(Landmark::greedy_fails, start.min_pile, start.max_pile).pile
          : std::nullopt;
  const Piles small = generate(plan, TestKind::small, few, problem);
  Test sample = split_by_answers(sample_piles(small, trap, cases, solver), problem.jury).back();
  sample.name = "sample/1";
  visit(sample);

  GreedyAnswers greedy(game, limits);
  Piles traps;
  Piles hardest;
  for (const Pile pile : generate(plan, TestKind::hard, few, problem)) {
    (greedy.fails(pile, solver.answer(pile)) ? traps : hardest).push_back(pile);
  }
  Piles slips = piles_against_slips(problem, limits);
  if (trap) slips.push_back(*trap);
  if (cases == 1) slips.push_back(plan.max_pile);

  Dealer dealer(cases, problem.jury, visit);
  // A sample of one pile is a whole test, which no other repeats unless the bounds force it.
  if (cases == 1 && plan.min_pile < plan.max_pile) dealer.withhold(sample.piles[0]);
  dealer.deal("small", small, true);
  dealer.deal("slips", slips, true);
  dealer.deal("edge", generate(plan, TestKind::edge, few, problem));
  dealer.deal("records", generate(start, TestKind::records, few, problem));
  dealer.deal("greedy", traps);
  dealer.deal("hard", hardest);
  if (cases < few) {
    dealer.deal("random", generate(plan, TestKind::random, few, problem));
  } else {
    dealer.fill_test("random", generate(plan, TestKind::random, cases, problem));
  }
  if (cases > 1) dealer.fill_test("largest", largest_piles(plan, cases));
}

}  // namespace stones::app
