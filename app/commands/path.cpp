#include "commands/commands.hpp"
#include "context.hpp"
#include "failure.hpp"
#include "format/play_writer.hpp"
#include "stones/greedy.hpp"
#include "stones/number.hpp"

namespace stones::app {
namespace {

[[noreturn]] void report_no_play(Pile pile) {
  throw Failure(
      Status::no_play,
      fmt::format(
          "no play exists: these rules cannot empty a pile of {0}; for the nearest that they can, "
          "use 'stones find first-possible --min {0}' or 'last-possible --max {0}'",
          pile));
}

/// Returns whether there was a play to write.
bool write_plays(Context& context, Pile pile, Format format) {
  const Arguments& arguments = context.arguments;
  const bool all = arguments.has("--all");
  const std::optional<Count> limit = all ? arguments.number("--limit", 1) : 1;
  PlayWriter writer(context.output, context.rules, format, arguments.has("--tally"), all);
  context.solver.for_each_best_play(pile, [&](const Play& play) {
    writer.write(play);
    context.output.flush();  // The next play may be long in coming.
    return writer.written() != limit;
  });
  return writer.written() > 0;
}

void write_greedy_play(Context& context, Pile pile, Format format) {
  const auto [play, left] = greedy_play(context.rules.game, pile, context.solver_limits);
  PlayWriter(context.output, context.rules, format, context.arguments.has("--tally"), false)
      .write(play, left);
  if (left == 0) return;
  const Names& names = context.rules.names;
  throw Failure(Status::no_play,
                fmt::format("greedy gets stuck: {} has no move with {} left",
                            names[play.moves() % names.size()], counted(left, "stone")));
}

int run_path(Context& context) {
  const Arguments& arguments = context.arguments;
  arguments.allow_one_of({"--why", "--count", "--all", "--greedy"});
  arguments.allow_one_of({"--why", "--count", "--tally"});
  if (arguments.has("--limit") && !arguments.has("--all")) throw InputError("--limit needs --all");
  const Format format = read_format(arguments);
  const Pile pile = parse_number(arguments.operands[0]);

  if (arguments.has("--count")) {
    context.output.print("{}\n", context.solver.count_best_plays(pile));
  } else if (arguments.has("--greedy")) {
    write_greedy_play(context, pile, format);
  } else if (arguments.has("--why")) {
    const Answer moves = context.solver.fewest_moves(pile);
    if (!moves) report_no_play(pile);
    write_openings(context.output, context.rules, format, context.solver, pile, *moves);
  } else if (!write_plays(context, pile, format)) {
    report_no_play(pile);
  }
  return 0;
}

}  // namespace

Command path_command() {
  return {.name = "path",
          .usage = "N",
          .summary = "Show a best play: who takes what, and what is left",
          .details = "Of all best plays it shows the one with the greatest sequence of takes.",
          .min_operands = 1,
          .max_operands = 1,
          .options = {{"--tally", "", "Show each player's takes with how many times"},
                      {"--why", "", "Show where each first move leads, and which are best"},
                      {"--count", "", "Print how many best plays there are"},
                      {"--all", "", "Show every best play"},
                      {"--limit", "L", "With --all, stop after L plays"},
                      greedy_option,
                      csv_option,
                      json_option},
          .examples = {{"path 37", "a best play for 37 stones"},
                       {"path 10 --why", "why taking the most is wrong"},
                       {"path 1e18 --moves 1,7,10 --tally", "which coins"}},
          .run = run_path};
}

}  // namespace stones::app
