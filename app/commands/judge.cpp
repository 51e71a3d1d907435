#include "commands/commands.hpp"
#include "commands/pile_batch.hpp"
#include "contest/test_reader.hpp"
#include "format/play_writer.hpp"
#include "input/input_file.hpp"
#include "settings/test_options.hpp"

namespace stones::app {
namespace {

void answer_each_case(Context& context, TestReader& test) {
  const Jury jury = context.jury();
  context.keep_output_if_interrupted();
  while (const std::optional<Case> one = test.next()) {
    try {
      jury.rule_on(std::span(&*one, 1),
                   [&](const Row&, std::string_view text) { context.output.print("{}\n", text); });
    } catch (const InputError& error) {
      throw InputError(test.where() + error.what());
    }
  }
}

void write_answers_with_takes(Context& context, TestReader& test, const std::string& impossible) {
  context.keep_output_if_interrupted();
  const auto cases = static_cast<double>(test.cases());
  for (Count done = 0; const std::optional<Case> one = test.next(); ++done) {
    const double share_done = static_cast<double>(done) / cases;
    context.console.begin_part(share_done, share_done);
    const std::optional<Play> play = context.solver.best_play(one->pile);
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
  const TestLayout layout = read_layout(arguments, strict);
  const Wording wording = read_wording(arguments);
  PileBatch batch(context, Format::text, wording);
  const InputFile file(arguments.operands.empty() ? "-" : arguments.operands[0]);
  TestReader test(file.source([&] { batch.answer_waiting(); }), layout,
                  {strict, file.is_terminal()});
  if (arguments.has("--validate")) {
    while (test.next()) continue;
  } else if (layout.carries_takes()) {
    answer_each_case(context, test);
  } else if (arguments.has("--path")) {
    write_answers_with_takes(context, test, wording.impossible);
  } else {
    batch.expect(test.cases());
    batch.answer_all(std::bind_front(&TestReader::read, &test));
  }
  return 0;
}

}  // namespace stones::app
