#include "commands/commands.hpp"
#include "context.hpp"
#include "package/problem.hpp"
#include "settings/test_options.hpp"

namespace stones::app {

int run_pack(Context& context) {
  context.rules.require_plain("pack");
  const Arguments& arguments = context.arguments;
  const Problem problem{context.rules, read_test_plan(arguments), read_impossible(arguments),
                        read_line_of_text(arguments, "--title").value_or("Stones"),
                        arguments.number("--max-take")};
  PackageFolder folder(arguments.operands[0]);
  const Limits spare = context.share_memory();
  Solver& solver = context.solver;
  Solver greedy(problem.rules.game, spare, {Question::Plays::greedy});
  bool defeats_greedy = false;
  const auto try_greedy = [&](Pile pile, Answer moves) {
    defeats_greedy = defeats_greedy || greedy.answer(pile) != moves;
  };
  for_each_test(problem, solver, spare, [&](const Test& test) {
    if (test.name.starts_with("sample")) add_statement(folder, problem, solver, test);
    folder.add_file("data/" + test.name + ".in", problem.input_of(test.piles));
    folder.add_file("data/" + test.name + ".ans",
                    problem.answers_to(test.piles, solver, try_greedy));
  });
  folder.add_file("input_validators/validate.cpp",
                  fill_template("validate.cpp", bounds_of(problem)));
  const Note note = context.console.note_taker();
  add_solutions(folder, problem, solver, defeats_greedy, note);
  folder.commit();

  const std::u8string short_name = folder.path().filename().u8string();
  if (short_name.find_first_not_of(u8"abcdefghijklmnopqrstuvwxyz0123456789") !=
      std::u8string::npos) {
    note("judges want a folder whose name has only a-z and 0-9");
  }
  return 0;
}

}  // namespace stones::app
