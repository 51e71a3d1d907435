#pragma once

#include "cli/arguments.hpp"
#include "cli/command.hpp"
#include "output/console.hpp"
#include "output/output.hpp"
#include "settings/rules.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// What every command works with, made from the options that they share.
struct Context {
  Context(const Command& command, const Arguments& given);

  const Arguments& arguments;
  Console console;
  Limits limits;
  Rules rules;
  Output output;
  Solver solver;
};

}  // namespace stones::app
