#include <algorithm>

#include "commands/commands.hpp"
#include "contest/checker.hpp"
#include "context.hpp"
#include "failure.hpp"
#include "input/input_file.hpp"
#include "input/pile_reader.hpp"

namespace stones::app {
namespace {

constexpr int jury_fault = 3;

int run_check(Context& context) {
  const std::vector<std::string>& paths = context.arguments.operands;
  if (std::count(paths.begin(), paths.end(), "-") > 1) {
    throw InputError("only one of INPUT, OUTPUT and ANSWER can be standard input");
  }
  const InputFile input(paths[0]);
  PileReader test(input.source(), context.console.note_taker(), {Layout::Kind::test});
  std::optional<InputFile> answer;
  if (paths.size() > 2) answer.emplace(paths[2]);

  // Opened on first use: as in testlib, output that cannot be read is the contestant's fault.
  std::optional<InputFile> output;
  const Source submitted{paths[1], [&](std::span<char> buffer) {
                           if (!output) output.emplace(paths[1]);
                           return output->source().read(buffer);
                         }};

  Checker checker(context.rules, context.solver, context.arguments.has("--path"));
  const Verdict verdict =
      checker.check(test, submitted, answer ? std::optional(answer->source()) : std::nullopt);
  context.output.print("{}\n", verdict.line());
  return static_cast<int>(verdict.kind);
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .usage = "INPUT OUTPUT [ANSWER]",
          .summary = "Check a solution's output, as a testlib checker does",
          .details =
              "OUTPUT may be - for standard input. The exit status is 0 accepted, 1 wrong answer,\n"
              "2 malformed output, or 3 the jury's fault: bad usage, a bad INPUT, an ANSWER that\n"
              "is not optimal, or a limit reached.",
          .min_operands = 2,
          .max_operands = 3,
          .options = {{"--path", "", "Expect each answer to be followed by a best play's takes"}},
          .examples = {{"check test.in mine.out", "check a solution's output"},
                       {"check --path test.in - <mine.out", "accept any best play"}},
          .error_status = jury_fault,
          .run = run_check};
}

}  // namespace stones::app
