#include <algorithm>

#include "commands/commands.hpp"
#include "contest/checker.hpp"
#include "contest/report.hpp"
#include "contest/test_reader.hpp"
#include "context.hpp"
#include "failure.hpp"
#include "input/input_file.hpp"
#include "settings/test_options.hpp"

namespace stones::app {
namespace {

constexpr std::size_t report_operand = 3;

void write_report(const Arguments& arguments, const Verdict& verdict) {
  if (arguments.operands.size() != report_operand + 1) return;
  Destination report(arguments.operands[report_operand]);
  report.write(testlib_report(verdict, arguments.has("--appes")));
  report.commit();
}

void tell_as_testlib(const Arguments& arguments, const Verdict& verdict, bool has_report) {
  const bool points_to_report = has_report && arguments.operands.size() == report_operand + 1;
  platform::write(
      platform::standard_error,
      testlib_line(verdict) + (points_to_report ? "See file to check exit message\n" : ""));
}

}  // namespace

int report_jury_fault(const Arguments& arguments, const Failure& failure) {
  const Verdict verdict{Verdict::Kind::jury_fault, failure.what()};
  bool has_report = true;
  try {
    write_report(arguments, verdict);
  } catch (const std::exception&) {
    has_report = false;  // The first fault is the one to tell.
  }
  if (arguments.has("--testlib")) {
    tell_as_testlib(arguments, verdict, has_report);
  } else {
    print_message(failure.what());
  }
  return static_cast<int>(verdict.kind);
}

int run_check(Context& context) {
  const Jury jury = context.jury();
  const Arguments& arguments = context.arguments;
  const std::vector<std::string>& paths = arguments.operands;
  if (std::count(paths.begin(), paths.begin() + (paths.size() > 2 ? 3 : 2), "-") > 1) {
    throw InputError("only one of INPUT, OUTPUT and ANSWER can be standard input");
  }
  const InputFile input(paths[0]);
  TestReader test(input.source(), jury.layout);
  std::optional<InputFile> answer;
  if (paths.size() > 2) answer.emplace(paths[2]);

  // Opened on first use: as in testlib, output that cannot be read is the contestant's fault.
  std::optional<InputFile> output;
  const Source submitted{paths[1], [&](std::span<char> buffer) {
                           if (!output) output.emplace(paths[1]);
                           return output->source().read(buffer);
                         }};

  Checker checker(context.rules, jury);
  const Verdict verdict = checker.explain(
      checker.check(test, submitted, answer ? std::optional(answer->source()) : std::nullopt));
  write_report(arguments, verdict);
  if (arguments.has("--testlib")) {
    tell_as_testlib(arguments, verdict, true);
  } else {
    context.output.print("{}\n", verdict.line());
  }
  return static_cast<int>(verdict.kind);
}

}  // namespace stones::app
