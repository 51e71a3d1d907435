#include <array>
#include <utility>

#include "commands/commands.hpp"
#include "context.hpp"
#include "failure.hpp"
#include "format/row_writer.hpp"
#include "settings/pile_range.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

struct Sought {
  std::string_view name;
  Landmark landmark;
  std::string_view none;
};

constexpr std::array<Sought, 4> landmarks{{
    {"last-impossible", Landmark::last_impossible, "every pile can be emptied"},
    {"first-possible", Landmark::first_possible, "no pile can be emptied"},
    {"last-possible", Landmark::last_possible, "no pile can be emptied"},
    {"greedy-fails", Landmark::greedy_fails, "greedy is best for every possible pile"},
}};

[[noreturn]] void report_none(std::string_view none, PileRange range, bool has_max) {
  throw Failure(Status::no_play,
                has_max ? fmt::format("none: {} from {} to {}; that holds only up to --max", none,
                                      range.first, range.last)
                        : fmt::format("none: {} from {} on", none, range.first));
}

void write_records(Context& context, PileRange range, Format format) {
  RowWriter rows(context.output, format, {{"moves"}, {"first"}});
  context.solver.for_each_record(range.first, range.last, [&](Pile pile, Count moves) {
    rows.write({moves, pile});
    context.output.flush();  // The next may be long in coming.
  });
}

int run_find(Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string& what = arguments.operands[0];
  const PileRange range = read_range(arguments, true);
  const Format format = read_format(arguments);
  const bool has_max = arguments.has("--max");
  context.follow_range(has_max);
  if (what == "records") return write_records(context, range, format), 0;

  for (const Sought& sought : landmarks) {
    if (sought.name != what) continue;
    const Sighting found = context.solver.find(sought.landmark, range.first,
                                               has_max ? std::optional(range.last) : std::nullopt);
    if (found.is_endless) {
      return context.output.write(format == Format::json ? "\"infinity\"\n" : "infinity\n"), 0;
    }
    if (!found.pile) report_none(sought.none, range, has_max);
    context.output.print("{}\n", *found.pile);
    if (has_max && sought.landmark == Landmark::last_impossible) {
      context.console.note_taker()(
          fmt::format("that holds only up to {}; drop --max to ask about all piles", range.last));
    }
    return 0;
  }
  throw InputError(
      "cannot find " + detail::quote(what) +
      "; choose records, last-impossible, first-possible, last-possible or greedy-fails");
}

}  // namespace

Command find_command() {
  return {.name = "find",
          .usage = "WHAT [--min M] [--max N]",
          .summary = "Find record piles, a Frobenius number, or where greedy fails",
          .details =
              "WHAT is records, last-impossible, first-possible, last-possible or greedy-fails.\n"
              "With no --max it asks about all piles, and answers only what it has proved.\n"
              "It exits with 1 if there is no such pile.",
          .min_operands = 1,
          .max_operands = 1,
          .options = {min_option,
                      {"--max", "N", "The last pile (default: there is none)"},
                      csv_option,
                      json_option},
          .examples = {{"find records --max 1e10", "the first pile for each count"},
                       {"find last-impossible --moves 6,9,20", "the Frobenius number"},
                       {"find greedy-fails --moves 1,3,4", "is the coin system canonical?"}},
          .has_default_time_limit =
              [](const Arguments& given) { return given.operands[0] != "records"; },
          .run = run_find};
}

}  // namespace stones::app
