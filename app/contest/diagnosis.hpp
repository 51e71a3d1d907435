#pragma once

#include <string>
#include <vector>

#include "contest/jury.hpp"

namespace stones::app {

/// What a solution printed for a case.
struct Observation {
  Case asked;
  std::string printed;
};

/// The cause of the usual slip that gives all these answers, right and wrong, if several wrong
/// ones show it; otherwise "". `game` is for cases that carry no takes.
std::string diagnose(std::vector<Observation> seen, const Jury& jury, const Game& game,
                     Pile max_pile, Limits limits);

}  // namespace stones::app
