#include "commands/answer_writer.hpp"
#include "commands/commands.hpp"
#include "context.hpp"
#include "failure.hpp"
#include "format/play_writer.hpp"
#include "stones/greedy.hpp"

namespace stones::app {
namespace {

/// Says why there is no play. Where greedy gets stuck, its moves so far are the reason.
[[noreturn]] void report_no_play(Context& context, Pile pile, PlayWriter& writer) {
  const Rules& rules = context.rules;
  const Question::Plays plays = context.asked.question.plays;
  if (plays == Question::Plays::greedy) {
    const auto [play, left] = greedy_play(rules.game, pile, context.solver_limits);
    writer.write(play, left);
    const std::string who =
        rules.shows_names ? rules.names[play.moves() % rules.names.size()] + " has" : "there is";
    throw Failure(Status::no_play, fmt::format("greedy gets stuck: {} no move with {} left", who,
                                               rules.amounts.spell_stones(left)));
  }
  throw Failure(
      Status::no_play,
      fmt::format("no play exists: these rules cannot empty a pile of {0}{1}; for the nearest that "
                  "they can, "
                  "use 'stones find first-possible --min {0}' or 'last-possible --max {0}'",
                  rules.amounts.spell(pile),
                  plays == Question::Plays::of_lengths ? " in so many moves" : ""));
}

}  // namespace

int run_path(Context& context) {
  const Arguments& arguments = context.arguments;
  const Format format = read_format(arguments);
  const Pile pile = context.rules.amounts.parse(arguments.operands[0]);
  if (context.asked.counts) {
    AnswerWriter::make(context, Format::text, AnswerRows::Shown::answer)->write_piles({&pile, 1});
    return 0;
  }

  const bool all = arguments.has("--all");
  const std::optional<Count> limit = all ? arguments.number("--limit", 1) : 1;
  PlayWriter writer(context.output, context.rules, format, arguments.has("--tally"), all);
  const Answer moves = context.solver.answer(pile);
  if (!moves) report_no_play(context, pile, writer);
  if (arguments.has("--why")) {
    write_openings(context.output, context.rules, format, context.solver, pile, *moves);
    return 0;
  }
  if (all) context.keep_output_if_interrupted();
  context.solver.for_each_best_play(pile, [&](const Play& play) {
    writer.write(play);
    context.output.flush();  // The next play may be long in coming.
    return writer.written() != limit;
  });
  return 0;
}

}  // namespace stones::app
