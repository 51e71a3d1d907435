#include <fmt/ranges.h>

#include <array>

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

constexpr std::array<Sought, 5> landmarks{{
    {"first-possible", Landmark::first_possible, "no pile can be emptied"},
    {"last-possible", Landmark::last_possible, "no pile can be emptied"},
    {"first-impossible", Landmark::first_impossible, "every pile can be emptied"},
    {"last-impossible", Landmark::last_impossible, "every pile can be emptied"},
    {"greedy-fails", Landmark::greedy_fails, "greedy is best for every possible pile"},
}};

const Sought& sought_by(const std::string& word) {
  std::vector<std::string> names{"records", "period"};
  for (const Sought& sought : landmarks) {
    if (sought.name == word) return sought;
    names.emplace_back(sought.name);
  }
  const std::string lower = detail::ascii_lower(word);
  const std::string meant = lower == "frobenius" || lower == "mcnugget" ? "last-impossible"
                            : lower == "canonical"                      ? "greedy-fails"
                                                   : detail::nearest_word(word, names);
  throw InputError("cannot find " + detail::quote(word) +
                   (meant.empty() ? fmt::format("; choose {}", fmt::join(names, ", "))
                                  : "; did you mean '" + meant + "'?"));
}

[[noreturn]] void report_none(const Context& context, std::string_view none, PileRange range) {
  const Amounts& amounts = context.rules.amounts;
  const std::string end = context.arguments.has("--max")
                              ? "to " + amounts.spell(range.last) + "; that holds only up to --max"
                              : "on";
  throw Failure(Status::no_play,
                fmt::format("none: {} from {} {}", none, amounts.spell(range.first), end));
}

void write_records(Context& context, PileRange range, Format format) {
  context.follow_range(range, Context::Rest::needs_the_start);
  std::optional<RowWriter> rows;
  context.solver.for_each_record_batch(range.first, range.last, [&](std::span<const Match> found) {
    for (const auto& [pile, moves] : found) {
      if (!rows) {
        rows.emplace(context.output, format,
                     RowWriter::Keys{{context.rules.answer_name()}, {"first"}});
      }
      rows->write({amount_cell(moves.value_or(0), context.rules.answers.places),
                   amount_cell(pile, context.rules.amounts.places)});
    }
    context.output.flush();  // The next may be long in coming.
  });
  if (!rows) report_none(context, "no pile can be emptied", range);
}

void write_landmark(Context& context, const Sought& sought, PileRange range, Format format) {
  const bool has_max = context.arguments.has("--max");
  if (!has_max && context.rules.lacks_huge_takes && !context.arguments.has("--max-take")) {
    throw InputError(
        "a file has takes above 2^64-1, which may decide this; give --max or --max-take");
  }
  context.follow_range(range, sought.name.starts_with("last") ? Context::Rest::needs_the_start
                                                              : Context::Rest::stands_alone);
  const Sighting found = context.solver.find(sought.landmark, range.first,
                                             has_max ? std::optional(range.last) : std::nullopt);
  if (found.is_endless) {
    return context.output.write(format == Format::json ? "\"infinity\"\n" : "infinity\n");
  }
  if (!found.pile) report_none(context, sought.none, range);
  context.output.print("{}\n", context.rules.amounts.spell(*found.pile));
}

}  // namespace

int run_find(Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string& what = arguments.operands[0];
  const bool is_duel = context.rules.duel != Question::Duel::none;
  if (what == "period") {
    if (!is_duel) throw InputError("find period needs --last-wins, --last-loses or --nim-value");
    if (arguments.has("--min") || arguments.has("--max")) {
      throw InputError("a period is about all piles; leave out --min and --max");
    }
    const auto [length, first] = context.solver.period();
    const Amounts& amounts = context.rules.amounts;
    RowWriter(context.output, read_format(arguments), {{"period"}, {"first"}})
        .write({amount_cell(length, amounts.places), amount_cell(first, amounts.places)});
    return 0;
  }
  if (is_duel && (what != "records" || context.rules.answers_are_names())) {
    throw InputError(
        "when the players compete, find looks only for the period, or for the records of "
        "--nim-value");
  }
  if (what == "greedy-fails") {
    context.rules.require_plain("find greedy-fails");
    if (context.question.plays != Question::Plays::shortest) {
      throw InputError("where greedy fails is only about the shortest plays");
    }
  }
  if (what != "records" && context.question.side != Side::exactly) {
    throw InputError("--at-least and --at-most go only with find records");
  }
  const PileRange range = read_range(arguments, context.rules.amounts, true);
  const Format format = read_format(arguments);
  if (what == "records") {
    write_records(context, range, format);
  } else {
    write_landmark(context, sought_by(what), range, format);
  }
  return 0;
}

}  // namespace stones::app
