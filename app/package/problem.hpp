#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contest/generator.hpp"
#include "input/source.hpp"
#include "package/templates.hpp"
#include "settings/rules.hpp"

// A problem in the legacy version of the ICPC (Kattis) package format.
namespace stones::app {

struct Problem {
  const Rules& rules;
  TestPlan plan;  ///< Its kind is not used.
  std::string title;
  std::string impossible;  ///< What stands for an impossible pile.
  std::optional<Pile> max_take;
};

struct Test {
  std::string name;  ///< Such as "secret/03-edge".
  std::vector<Pile> piles;
  std::string input{};
  std::string answer{};
  bool defeats_greedy = false;
};

/// By their paths within the package.
using Files = std::map<std::string, std::string>;

/// The sample, whose last pile is the one to explain, and then the secret tests; no two alike.
std::vector<Test> make_tests(const Problem& problem, Solver& solver, const Limits& limits);

/// What the templates share.
Fields bounds_of(const Problem& problem);

void add_statement(Files& files, const Problem& problem, Solver& solver, const Test& sample);

/// Leaves out, with a note, one that would be too long or too slow.
void add_solutions(Files& files, const Problem& problem, Solver& solver, bool with_greedy,
                   const Note& note);

}  // namespace stones::app
