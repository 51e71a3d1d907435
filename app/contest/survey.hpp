#pragma once

#include <cstddef>
#include <vector>

#include "contest/random.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// Tells where greedy is wrong. It knows no signs or costs, and with those it never is.
class GreedyAnswers {
 public:
  GreedyAnswers(const Game& game, const Limits& limits) {
    if (game.moves(0).has_negatives() || game.moves(0).has_costs()) return;
    solver_.emplace(game, limits, Question{Question::Plays::greedy});
  }

  bool fails(Pile pile, Answer right) { return solver_ && solver_->answer(pile) != right; }

 private:
  std::optional<Solver> solver_;
};

/// Piles that wrong solutions trip over. Each list is in a seeded order.
struct Survey {
  std::vector<Pile> hardest;       ///< They need the most moves found.
  std::vector<Pile> next_hardest;  ///< The runners-up, by falling moves.
  std::vector<Pile> greedy_wrong;
  std::vector<Pile> impossible;
};

/// Looks at every pile within the bounds, or if they are over 10^6, at the first 10^4 and a sample
/// of 1000. No list gets longer than `wanted`.
Survey survey_piles(const Game& game, Solver& solver, Pile min_pile, Pile max_pile,
                    std::size_t wanted, Random& random);

}  // namespace stones::app
