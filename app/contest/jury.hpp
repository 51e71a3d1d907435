#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "contest/test_layout.hpp"
#include "settings/question.hpp"
#include "settings/wording.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// Answers a contest's question, whichever it is. The commands for setters ask nothing else.
struct Jury {
  /// Visits each pile's row, and what a right solution prints for it before any takes. A row has
  /// its total only if plays or counts are wanted.
  void rule_on(std::span<const Pile> piles,
               const Visitor<const Row&, std::string_view>& visit) const;

  void rule_on(std::span<const Case> cases,
               const Visitor<const Row&, std::string_view>& visit) const;

  /// If the input carries the takes, it gives `solver` those of this case.
  void take_up(const Case& one) const;

  /// One line for each pile, with the takes of a play if those are wanted.
  [[nodiscard]] std::vector<std::string> lines_for(std::span<const Pile> piles) const;

  /// Whether some pile may have no play.
  [[nodiscard]] bool may_find_no_play(const Game& game) const;

  Solver& solver;  ///< It has that question.
  Question question;
  Wording wording;
  bool wants_plays = false;  ///< An answer is followed by the takes of any play that has it.

  /// The same question on no side, by which the piles of tests are chosen.
  Solver& exact_solver = solver;

  TestLayout layout{};
  Limits limits{};  ///< Those of `solver`.
};

}  // namespace stones::app
