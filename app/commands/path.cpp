#include "commands/commands.hpp"
#include "commands/pile_input.hpp"
#include "commands/total_writer.hpp"
#include "failure.hpp"
#include "format/play_writer.hpp"
#include "stones/greedy.hpp"

namespace stones::app {
namespace {

/// Where greedy gets stuck, its moves so far are the reason, and are shown too.
std::string explain_no_play(Context& context, Amount pile, PlayWriter& writer) {
  const Rules& rules = context.rules;
  const Question::Plays plays = context.asked.question.plays;
  const std::string length = plays == Question::Plays::of_lengths ? " in so many moves" : "";
  if (const Side side = context.asked.side; side != Side::exactly) {
    return fmt::format("no play exists: these rules cannot make {} or {}{}",
                       rules.amounts.spell(pile), side == Side::at_least ? "more" : "less", length);
  }
  if (plays != Question::Plays::greedy) {
    return fmt::format(
        "no play exists: these rules cannot empty a pile of {}{}; for the nearest that they can, "
        "add --at-least or --at-most",
        rules.amounts.spell(pile), length);
  }
  const auto [play, left] = greedy_play(rules.game, static_cast<Pile>(pile), context.solver_limits);
  writer.write(ShownPlay(play), true);
  const std::string who =
      rules.shows_names ? rules.names[play.moves() % rules.names.size()] + " has" : "there is";
  return fmt::format("greedy gets stuck: {} no move with {} left", who,
                     rules.amounts.spell_stones(left));
}

/// Returns why there is nothing to show, or "".
std::string show_plays(Context& context, Amount pile, PlayWriter& writer) {
  const Arguments& arguments = context.arguments;
  const bool all = arguments.has("--all");
  const std::optional<Count> limit = arguments.number("--limit", 1);
  writer.begin(pile);
  const std::optional<Reached> reached = context.solver.reach(pile, context.asked.side);
  if (!reached) return explain_no_play(context, pile, writer);
  if (arguments.has("--why")) {
    writer.write_openings(context.solver, *reached);
    return "";
  }
  context.for_each_play(reached->total, all, [&](const ShownPlay& play) {
    writer.write(play);
    context.output.flush();  // The next play may be long in coming.
    return !all || writer.written() != limit;
  });
  return "";
}

}  // namespace

int run_path(Context& context) {
  const Arguments& arguments = context.arguments;
  const Rules& rules = context.rules;
  if (rules.has_labels && arguments.has("--greedy")) {
    throw InputError("path --greedy shows no labels; leave out --label-column");
  }
  const bool has_one_pile = arguments.operands.size() == 1;
  if (!has_one_pile || arguments.has("--all")) context.keep_output_if_interrupted();
  PlayWriter plays(context.output, rules,
                   {read_format(arguments), arguments.has("--tally"), arguments.has("--all"),
                    !has_one_pile, context.asked.side});
  TotalWriter counts(context, Format::text, AnswerRows::Shown::answer);
  const auto show = [&](Amount pile) {
    if (!context.asked.counts) return show_plays(context, pile, plays);
    counts.write_pile(pile);
    return std::string();
  };
  if (has_one_pile) {
    const std::string& text = arguments.operands[0];
    const std::string lack =
        show(rules.has_negatives() ? rules.amounts.parse_signed(text) : rules.amounts.parse(text));
    if (!lack.empty()) throw Failure(Status::no_play, lack);
    return 0;
  }
  bool lacks_a_play = false;
  PileInput input(context, [&] { context.output.flush(); });
  while (const std::optional<Amount> pile = input.next()) {
    const std::string lack = show(*pile);
    if (lack.empty()) continue;
    lacks_a_play = true;
    context.console.without_progress([&] { print_message(lack); });
  }
  return lacks_a_play ? static_cast<int>(Status::no_play) : 0;
}

}  // namespace stones::app
