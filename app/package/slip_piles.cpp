#include <algorithm>

#include "arithmetic.hpp"
#include "contest/slips.hpp"
#include "package/problem.hpp"

namespace stones::app {
namespace {

constexpr Pile most_compared = 1'000'000;

/// A pile at which the slip's answer is wrong. Where piles are too many to compare, it tries the
/// next few.
std::optional<Pile> pile_against(const Slip& slip, const Problem& problem, const Limits& limits) {
  const Pile first = std::max(slip.first, problem.plan.min_pile);
  if (first > slip.last) return std::nullopt;
  // Far out, a wrong game may be a much harder one, so its first pile goes untried.
  if (first > most_compared) return slip.first == first ? std::optional(first) : std::nullopt;
  // Once a count has overflowed, most later ones have too, so a few piles will do.
  const bool skips = slip.garbles_to && slip.question.modulus != problem.jury.question.modulus;
  const Pile last =
      std::min(slip.last, skips || slip.last <= most_compared ? most_compared : first + 1000);
  const Jury jury{problem.jury.solver, problem.jury.question, problem.jury.wording};
  SlipAnswers answers(slip, jury, limits);
  std::vector<Pile> piles;
  for (Pile next = first; next <= last && !answers.has_given_up();) {
    piles.resize(skips ? 1 : std::min<Pile>({2 * piles.size() + 1, 4096, last - next + 1}));
    for (Pile& pile : piles) pile = std::exchange(next, next + 1 + (skips ? next / 8 : 0));
    const std::vector<std::optional<std::string>> wrong = answers.of(piles);
    const std::vector<std::string> right = jury.lines_for(piles);
    for (std::size_t at = 0; at < piles.size(); ++at) {
      if (!slip.may_print(wrong[at], right[at])) return piles[at];
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Pile> piles_against_slips(const Problem& problem, const Limits& limits) {
  std::vector<Pile> piles;
  for (const Slip& slip :
       usual_slips(problem.jury, problem.rules.game, {}, problem.plan.max_pile)) {
    if (const std::optional<Pile> pile = pile_against(slip, problem, limits)) {
      piles.push_back(*pile);
    }
  }
  return piles;
}

}  // namespace stones::app
