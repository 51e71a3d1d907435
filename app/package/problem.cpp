#include "package/problem.hpp"

#include <algorithm>

namespace stones::app {

Problem::Problem(const Rules& game, Jury answers, const TestPlan& bounds)
    : rules(game), jury(std::move(answers)), plan(bounds) {
  // No play has more moves than stones.
  std::size_t longest =
      std::max({std::to_string(plan.max_pile).size(),
                jury.may_find_no_play(rules.game) ? jury.wording.impossible.size() : 0,
                jury.wording.possible.value_or("").size()});
  if (counts(jury.question) || jury.wants_plays || rules.has_costs() || rules.has_negatives()) {
    // These have no such bound, so it allows twice what the largest piles need.
    std::vector<Pile> largest;
    while (largest.size() < 16 && largest.size() <= plan.max_pile - plan.min_pile) {
      largest.push_back(plan.max_pile - largest.size());
    }
    for (const std::string& line : jury.lines_for(largest)) {
      longest = std::max({longest, 2 * line.size(), std::size_t{20}});
    }
  }
  longest_line = longest + 1;
  if (!plan.single) {
    piles_in_a_test = std::clamp<Count>(most_answer_bytes / longest_line, 1, plan.cases);
  }
}

std::string Problem::input_of(const std::vector<Pile>& piles) const {
  return jury.layout.text_of(cases_of(piles));
}

Fields bounds_of(const Problem& problem) {
  return {{"single", problem.plan.single ? "yes" : ""},
          {"max_cases", std::to_string(problem.plan.cases)},
          {"min_n", std::to_string(problem.plan.min_pile)},
          {"max_n", std::to_string(problem.plan.max_pile)}};
}

}  // namespace stones::app
