#include "commands/answer_writer.hpp"
#include "commands/commands.hpp"
#include "commands/pile_input.hpp"
#include "failure.hpp"
#include "format/play_writer.hpp"
#include "picture/play_picture.hpp"
#include "stones/greedy.hpp"

namespace stones::app {
namespace {

/// Gets greedy's moves as far as they go, and what is then left.
using ShowStuck = std::function<void(const Play&, Pile left)>;

/// Where greedy gets stuck, its moves so far are the reason, and are shown too.
std::string explain_no_play(Context& context, Amount pile, const ShowStuck& show) {
  const Rules& rules = context.rules;
  const Question::Plays plays = context.question.plays;
  const std::string length = plays == Question::Plays::of_lengths ? " in so many moves" : "";
  if (const Side side = context.question.side; side != Side::exactly) {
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
  show(play, left);
  const std::string who =
      rules.shows_names ? rules.names[play.moves() % rules.names.size()] + " has" : "there is";
  return fmt::format("greedy gets stuck: {} no move with {} left", who,
                     rules.amounts.spell_stones(left));
}

/// Somebody who matches a payment to named rows must know if other rows match as well.
void tell_of_another_play(Context& context, Amount pile) {
  Count plays = 0;
  try {
    context.solver.for_each_best_play(pile, [&](const Play&) { return ++plays < 2; });
  } catch (const InputError&) {
    plays = 2;  // They have no end.
  } catch (const LimitError& error) {
    if (error.cause() == LimitError::Cause::cancelled) throw;
    return context.output.write("The limits ended the search for another match; --all goes on.\n");
  }
  if (plays > 1) {
    context.output.write("Another choice of rows matches as well; --all lists them.\n");
  }
}

/// Returns why there is nothing to show, or "".
std::string show_plays(Context& context, Amount pile, PlayWriter& writer) {
  const Arguments& arguments = context.arguments;
  const bool all = arguments.has("--all");
  const std::optional<Count> limit = arguments.number("--limit", 1);
  writer.begin(pile);
  bool has_play = false;
  if (arguments.has("--why")) {
    const Row row = context.solver.row(pile);
    has_play = row.answer.has_value();
    if (has_play) writer.write_openings(context.solver, row);
  } else {
    context.for_each_play(pile, all, [&](const Play& play) {
      has_play = true;
      writer.write(play);
      context.output.flush();  // The next play may be long in coming.
      return !all || writer.written() != limit;
    });
    if (has_play && context.rules.has_labels && !all && read_format(arguments) == Format::text) {
      tell_of_another_play(context, pile);
    }
  }
  if (has_play) return "";
  return explain_no_play(context, pile, [&](const Play& play, Pile) { writer.write(play, true); });
}

/// As show_plays(). A best play stands below greedy's.
std::string draw_plays(Context& context, Amount pile, PlayPicture& picture) {
  const bool all = context.arguments.has("--all");
  const bool is_greedy = context.arguments.has("--greedy");
  const std::optional<Count> limit = context.arguments.number("--limit", 1);
  Amount total = pile;
  Count drawn = 0;
  // A bar is headed by its total, so one that stops elsewhere among several names its pile too.
  const auto named = [&](const std::string& name) {
    if (context.arguments.operands.size() == 1 || (drawn > 0 && total == pile)) return name;
    return (name.empty() ? "For " : name + " for ") + grouped(context.rules.amounts.spell(pile));
  };
  context.for_each_play(pile, all, [&](const Play& play) {
    total = play.total();
    ++drawn;
    const std::string name = all ? fmt::format("Play {}", drawn) : is_greedy ? "Greedy" : "";
    const bool has_room = picture.add(named(name), play);
    if (has_room && context.question.side != Side::exactly) picture.mark_target(pile);
    return !all || (has_room && drawn != limit);
  });
  const auto draw_stuck = [&](const Play& play, Pile left) {
    picture.add(named("Greedy"), play, left);
  };
  std::string lack = drawn > 0 ? "" : explain_no_play(context, pile, draw_stuck);
  if (is_greedy) {
    const auto best = context.new_solver({}).best_play(total);
    if (best) picture.add("Best", *best);
  }
  return lack;
}

std::string title_for(const Context& context, const Captions& captions,
                      std::optional<Amount> pile) {
  const char* const side = context.question.side == Side::at_least  ? "at least "
                           : context.question.side == Side::at_most ? "at most "
                                                                    : "";
  const std::string piles = pile ? side + grouped(context.rules.amounts.spell(*pile)) : "each pile";
  if (context.arguments.has("--greedy")) return "Greedy against the fewest moves, for " + piles;
  if (context.question.plays == Question::Plays::of_lengths && !context.rules.has_costs()) {
    return (context.arguments.has("--all") ? "The plays for " : "A play for ") + piles;
  }
  return fmt::format("The {} for {}", captions.answer, piles);
}

}  // namespace

int run_path(Context& context) {
  const Arguments& arguments = context.arguments;
  const Rules& rules = context.rules;
  if (rules.has_labels && arguments.has("--greedy")) {
    throw InputError("path --greedy shows no labels; leave out --label-column");
  }
  const bool draws = wants_picture(arguments);
  if (draws && (counts(context.question) || arguments.has("--why"))) {
    throw InputError("path draws only plays, and no count or --why; write text, CSV or JSON");
  }
  if (draws && arguments.has("--greedy")) context.share_memory();
  std::optional<Amount> only_pile;
  if (arguments.operands.size() == 1) {
    const std::string& text = arguments.operands[0];
    only_pile =
        rules.has_negatives() ? rules.amounts.parse_signed(text) : rules.amounts.parse(text);
  }
  if (!only_pile || arguments.has("--all")) context.keep_output_if_interrupted();
  PlayWriter plays(context.output, rules,
                   {read_format(arguments), arguments.has("--tally"), arguments.has("--all"),
                    !only_pile, context.question.side});
  AnswerWriter counter(context, Format::text, AnswerRows::Shown::answer);
  PlayPicture picture(rules, arguments.has("--tally"));
  bool lacks_a_play = false;
  const auto show = [&](Amount pile) {
    if (counts(context.question)) return counter.write_pile(pile);
    const std::string lack =
        draws ? draw_plays(context, pile, picture) : show_plays(context, pile, plays);
    if (lack.empty()) return;
    if (only_pile && picture.is_empty()) throw Failure(Status::no_play, lack);
    lacks_a_play = true;
    context.console.without_progress([&] { print_message(lack); });
  };
  if (only_pile) {
    show(*only_pile);
  } else {
    PileInput input(context, [&] { context.output.flush(); });
    while (const std::optional<Amount> pile = input.next()) show(*pile);
  }
  if (draws) {
    const Captions captions(arguments, rules, context.question);
    context.output.write(picture.draw(title_for(context, captions, only_pile), captions));
  }
  return lacks_a_play ? static_cast<int>(Status::no_play) : 0;
}

}  // namespace stones::app
