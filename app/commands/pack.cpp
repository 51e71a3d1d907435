#include <fmt/ranges.h>

#include "commands/commands.hpp"
#include "context.hpp"
#include "package/problem.hpp"
#include "settings/test_options.hpp"
#include "text.hpp"

namespace stones::app {

int run_pack(Context& context) {
  const Arguments& arguments = context.arguments;
  context.rules.require_plain("pack");
  if (context.rules.has_zero() && may_take_zero(context.question)) {
    throw InputError("pack does not go with a take of 0 here; --min-take 1 leaves it out");
  }
  const Limits spare = context.share_memory();
  Problem problem(context.rules, context.jury(), read_test_plan(arguments));
  problem.title = read_line_of_text(arguments, "--title").value_or("Stones");
  problem.max_take = arguments.number("--max-take");
  if (counts(context.question) &&
      (context.rules.has_labels || arguments.text("--repeats") == "apart")) {
    throw InputError(
        "a statement cannot tell equal takes apart; leave out labels and --repeats apart");
  }
  PackageFolder folder(arguments.operands[0]);
  const Question of_greedy{Question::Plays::greedy};
  Solver greedy_solver(problem.rules.game, spare, of_greedy);
  const Jury greedy{greedy_solver, of_greedy, problem.jury.wording};
  const bool greedy_is_a_slip = problem.asks_for_fewest() && !problem.jury.wants_plays;
  Findings findings;
  std::optional<std::string> first_line;
  bool answers_vary = false;
  for_each_test(problem, spare, [&](const Test& test) {
    if (test.answer_bytes > most_answer_bytes) {
      throw InputError(fmt::format(
          "the answer for pile {} alone may take {} bytes, and judges allow 8 MiB; {}",
          test.piles[0], test.answer_bytes,
          counts(context.question) ? "give --mod" : "lower --max-n, or leave out --path"));
    }
    findings.longest_output = std::max(findings.longest_output, test.answer_bytes);
    if (test.name.starts_with("sample")) add_statement(folder, problem, test);
    const std::vector<std::string> lines = problem.jury.lines_for(test.piles);
    folder.add_file("data/" + test.name + ".in", problem.input_of(test.piles));
    folder.add_file("data/" + test.name + ".ans", fmt::format("{}\n", fmt::join(lines, "\n")));
    if (greedy_is_a_slip && !findings.defeat_greedy) {
      findings.defeat_greedy = greedy.lines_for(test.piles) != lines;
    }
    for (const std::string& line : lines) {
      if (!first_line) first_line = line;
      answers_vary |= line != *first_line;
      findings.pass_64_bits |= counts(context.question) && !detail::plain_value(line);
    }
  });
  folder.add_file("input_validators/validate.cpp",
                  fill_template("validate.cpp", bounds_of(problem)));
  const Note note = context.console.note_taker();
  add_solutions(folder, problem, findings, spare, note);
  folder.commit();
  if (!answers_vary) note("every pile in the tests has the same answer");

  const std::u8string short_name = folder.path().filename().u8string();
  if (short_name.find_first_not_of(u8"abcdefghijklmnopqrstuvwxyz0123456789") !=
      std::u8string::npos) {
    note("judges want a folder whose name has only a-z and 0-9");
  }
  return 0;
}

}  // namespace stones::app
