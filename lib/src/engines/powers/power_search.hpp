#pragma once

#include <optional>

#include "engines/powers/digit_walk.hpp"
#include "engines/powers/power_walk.hpp"
#include "engines/powers/two_three_search.hpp"
#include "engines/search.hpp"
#include "rules/power_game.hpp"

namespace stones::detail {

/// Serves any game of powers. It walks every take above 1; ones fill the rest of the pile, which
/// fixes the length of the play. Cost: that of PowerWalk. Source: iterative deepening (Korf 1985).
class PowerSearch final : public Search {
 public:
  /// `game` must outlive the search.
  PowerSearch(const PowerGame& game, CacheAllowance allowance);

  std::optional<Steps> price(const Question& question) override {
    return question.is_plain() ? std::optional<Steps>(0) : std::nullopt;
  }

 private:
  Answer lower_bound(const Question& question, Meter& meter) override;
  Finding find(const Question& question, Count ceiling, Meter& meter) override;
  Count first_ceiling(const Question& question) const override;
  void note_answer(const Question& question, Count moves) override;
  std::optional<Answer> walk_digits(const Question& question, Count ceiling, Meter& meter);
  Answer walk(const Question& question, Count ceiling, Meter& meter);

  const PowerGame& game_;
  PowerWalk walk_;
  DigitWalk digits_;
  Steps steps_without_digits_ = 0;
  std::array<double, 65> usual_moves_{};  // By the bits of the pile.
  std::optional<TwoThreeSearch> two_three_;
};

}  // namespace stones::detail
