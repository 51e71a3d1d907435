#include "commands/commands.hpp"
#include "commands/pile_batch.hpp"
#include "commands/pile_input.hpp"

namespace stones::app {

int run_solve(Context& context) {
  const Format format = read_format(context.arguments);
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
