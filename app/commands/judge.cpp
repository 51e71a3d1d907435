#include "commands/commands.hpp"
#include "commands/pile_batch.hpp"
#include "contest/test_reader.hpp"
#include "format/play_writer.hpp"
#include "input/input_file.hpp"
#include "settings/test_options.hpp"

namespace stones::app {
namespace {

TestLimits read_test_limits(const Arguments& arguments, bool strict) {
  TestLimits limits;
  if (strict) limits = {1, TestLimits::contest_cases, 1, TestLimits::contest_pile};
  limits.max_cases = arguments.number("--max-cases", limits.min_cases).value_or(limits.max_cases);
  limits.min_pile = arguments.number("--min-n").value_or(limits.min_pile);
  limits.max_pile = arguments.number("--max-n").value_or(limits.max_pile);
  require_bounds_in_order(limits.min_pile, limits.max_pile);
  return limits;
}

void write_answers_with_takes(Context& context, TestReader& test, const std::string& impossible) {
  context.keep_output_if_interrupted();
  const auto cases = static_cast<double>(test.cases());
  for (Count done = 0; const std::optional<Pile> pile = test.next(); ++done) {
    const double share_done = static_cast<double>(done) / cases;
    context.console.begin_part(share_done, share_done);
    const std::optional<Play> play = context.solver.best_play(*pile);
    if (!play) {
      context.output.print("{}\n", impossible);
      continue;
    }
    require_listable(*play);
    context.output.write(context.rules.answers.spell(play->cost().value_or(play->moves())));
    play->for_each_turn([&](const Play::Run& turn) { context.output.print(" {}", turn.take); });
    context.output.write("\n");
  }
}

}  // namespace

int run_judge(Context& context) {
  const Arguments& arguments = context.arguments;
  const bool strict = arguments.has("--strict") || arguments.has("--validate");
  const TestLimits limits = read_test_limits(arguments, strict);
  const Wording wording = read_wording(arguments);
  PileBatch batch(context, Format::text, wording);
  const InputFile file(arguments.operands.empty() ? "-" : arguments.operands[0]);
  TestReader test(file.source([&] { batch.answer_waiting(); }),
                  {limits, strict, file.is_terminal(), arguments.has("--single")});
  if (arguments.has("--validate")) {
    while (test.next()) continue;
  } else if (arguments.has("--path")) {
    write_answers_with_takes(context, test, wording.impossible);
  } else {
    batch.expect(test.cases());
    batch.answer_all(std::bind_front(&TestReader::read, &test));
  }
  return 0;
}

}  // namespace stones::app
