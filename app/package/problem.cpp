#include "package/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace stones::app {

Count Problem::piles_in_a_test() const {
  // No play has more moves than stones.
  const std::size_t longest_answer =
      std::max(std::to_string(plan.max_pile).size(),
               may_have_impossible_piles(rules.game) ? impossible.size() : 0);
  return plan.single ? 1 : std::clamp<Count>((8 << 20) / (longest_answer + 1), 1, plan.cases);
}

std::string Problem::input_of(const std::vector<Pile>& piles) const {
  return fmt::format("{}{}\n", plan.single ? "" : fmt::format("{}\n", piles.size()),
                     fmt::join(piles, "\n"));
}

std::string Problem::answers_to(const std::vector<Pile>& piles, Solver& solver,
                                const std::function<void(Pile, Answer)>& see) const {
  std::string text;
  solver.for_each_answer(piles, [&](Pile pile, Answer moves) {
    if (see) see(pile, moves);
    text.append(moves ? std::to_string(*moves) : impossible).append("\n");
  });
  return text;
}

Fields bounds_of(const Problem& problem) {
  return {{"single", problem.plan.single ? "yes" : ""},
          {"max_cases", std::to_string(problem.plan.cases)},
          {"min_n", std::to_string(problem.plan.min_pile)},
          {"max_n", std::to_string(problem.plan.max_pile)}};
}

}  // namespace stones::app
