#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "settings/question.hpp"
#include "settings/wording.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// What a right solution prints for a pile.
struct Ruling {
  Pile pile;
  std::optional<Reached> reached;  ///< Nothing if the pile has no play.
  std::string_view text;           ///< Without the takes of a play.
};

/// Answers a contest's question, whichever it is. The commands for setters ask nothing else.
struct Jury {
  void rule_on(std::span<const Pile> piles, const Visitor<const Ruling&>& visit) const;

  /// One line for each pile, with the takes of a play if those are wanted.
  [[nodiscard]] std::vector<std::string> lines_for(std::span<const Pile> piles) const;

  /// Whether some pile may have no play.
  [[nodiscard]] bool may_find_no_play(const Game& game) const;

  Solver& solver;  ///< It has the question of `asked`.
  Asked asked;
  Wording wording;
  bool wants_plays = false;  ///< An answer is followed by the takes of any play that has it.
};

}  // namespace stones::app
