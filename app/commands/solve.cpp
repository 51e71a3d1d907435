#include "commands/commands.hpp"
#include "commands/pile_batch.hpp"
#include "commands/pile_input.hpp"
#include "format/row_writer.hpp"

namespace stones::app {

namespace {

/// The value of several piles is the exclusive or of theirs (Sprague and Grundy), and whoever
/// faces the value 0 loses.
void solve_together(Context& context, Format format) {
  if (context.rules.duel != Question::Duel::last_wins &&
      context.rules.duel != Question::Duel::nim_value) {
    throw InputError(
        "--together needs --last-wins or --nim-value, since only then do the piles' values decide");
  }
  context.solver = reading_option(
      "--together", [&] { return context.new_solver({.duel = Question::Duel::nim_value}); });
  Count value = 0;
  PileInput input(context, [] {});
  for (std::vector<Pile> piles; input.read(piles, 1 << 14); piles.clear()) {
    context.solver.for_each_answer(piles, [&](Pile, Answer own) { value ^= own.value_or(0); });
  }
  const Count answer = !context.rules.answers_are_names() ? value : value == 0 ? 1 : 0;
  RowWriter(context.output, format, {{context.rules.answer_name()}})
      .write({Digits{spell_answer(answer, format, context.rules)}});
}

}  // namespace

int run_solve(Context& context) {
  const Format format = read_format(context.arguments);
  if (context.arguments.has("--together")) return solve_together(context, format), 0;
  if (context.rules.has_negatives()) {
    context.keep_output_if_interrupted();
    AnswerWriter writer(context, format, AnswerRows::Shown::answer);
    PileInput input(context, [&] { context.output.flush(); });
    while (const std::optional<Amount> pile = input.next()) writer.write_pile(*pile);
    writer.write_header();
    return 0;
  }
  PileBatch batch(context, format);
  PileInput input(context, [&] { batch.answer_waiting(); });
  batch.answer_all(std::bind_front(&PileInput::read, &input));
  return 0;
}

}  // namespace stones::app
