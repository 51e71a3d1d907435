#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "contest/generator.hpp"
#include "input/source.hpp"
#include "output/console.hpp"
#include "package/folder.hpp"
#include "package/templates.hpp"
#include "settings/rules.hpp"

// A problem in the legacy version of the ICPC (Kattis) package format.
namespace stones::app {

struct Problem {
  const Rules& rules;
  TestPlan plan;           ///< Its kind is not used.
  std::string impossible;  ///< What stands for an impossible pile.
  std::string title{};
  std::optional<Pile> max_take{};

  /// The most piles in a test. Its answers then stay within the 8 MiB that judges allow.
  [[nodiscard]] Count piles_in_a_test() const;

  [[nodiscard]] std::string input_of(const std::vector<Pile>& piles) const;

  /// Shows each answer to `see` as well.
  [[nodiscard]] std::string answers_to(const std::vector<Pile>& piles, Solver& solver,
                                       const std::function<void(Pile, Answer)>& see = {}) const;
};

struct Test {
  std::string name;  ///< Such as "secret/003-edge".
  std::vector<Pile> piles;
};

/// The sample, whose last pile is the one to explain, and then the secret tests. `limits` are for
/// solving wrong games.
void for_each_test(const Problem& problem, Solver& solver, const Limits& limits,
                   const std::function<void(const Test&)>& visit);

/// Piles at which a solution goes wrong if it starts with the wrong player, misses a player's
/// largest take, ignores the supplies, or has one of them off by one.
std::vector<Pile> piles_against_slips(const Problem& problem, Solver& solver, const Limits& limits);

/// What the templates share.
Fields bounds_of(const Problem& problem);

void add_statement(PackageFolder& folder, const Problem& problem, Solver& solver,
                   const Test& sample);

/// Leaves out, with a note, one that would be too long or too slow. It adds the time limit too.
void add_solutions(PackageFolder& folder, const Problem& problem, Solver& solver, bool with_greedy,
                   const Note& note);

}  // namespace stones::app
