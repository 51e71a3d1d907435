#include "commands/answer_writer.hpp"
#include "commands/commands.hpp"
#include "commands/picture_writer.hpp"
#include "context.hpp"
#include "format/row_writer.hpp"
#include "format/text_table.hpp"
#include "picture/canvas.hpp"
#include "settings/pile_range.hpp"

namespace stones::app {
namespace {

using VisitPile = std::function<void(Pile)>;

/// Calls `visit` for each pile of the range, or each that the selection holds. It may ask the
/// solver.
void for_each_pile(Context& context, PileRange range, const std::optional<Only>& only,
                   const VisitPile& visit) {
  const auto start = std::chrono::steady_clock::now();
  std::optional<Pile> done;
  const auto visit_in_time = [&](Pile pile) {
    try {
      const auto& time_limit = context.limits.time_limit;
      if (time_limit && std::chrono::steady_clock::now() - start > *time_limit) {
        throw LimitError(LimitError::Cause::time, "the time limit ran out");
      }
      if (platform::is_interrupted()) throw LimitError(LimitError::Cause::cancelled, "interrupted");
      visit(pile);
    } catch (const LimitError&) {
      if (done) context.finish_pile(*done, range, true);
      throw;
    }
    context.finish_pile(*(done = pile), range, false);
  };
  if (only) {
    return context.solver.for_each_match(
        range.first, range.last, only->selection, [&](std::span<const Match> matches) {
          for (const Match& match : matches) visit_in_time(match.pile);
          context.output.flush();  // The next may be long in coming.
        });
  }
  for (Pile pile = range.first; pile != range.last; ++pile) visit_in_time(pile);
  visit_in_time(range.last);
}

void write_first_takes(Context& context, PileRange range, const std::optional<Only>& only,
                       Format format) {
  const Names& names = context.rules.names;
  const Amounts& amounts = context.rules.amounts;
  std::optional<RowWriter> rows;
  std::optional<TextTable> table;
  if (format == Format::text) {
    const Pile widest = context.arguments.has("--max") ? range.last : 99999;
    std::vector columns{TextTable::numbers("pile", widest, amounts)};
    for (const std::string& name : names) {
      const std::string starter = context.rules.shows_names ? " if " + name + " starts" : "";
      columns.insert(columns.end(), {TextTable::numbers("moves" + starter, 0),
                                     TextTable::numbers("first take", widest, amounts)});
    }
    table.emplace(context.output, columns);
  } else {
    rows.emplace(context.output, format, RowWriter::Keys{{"n"}, {"player"}, {"moves"}, {"take"}});
  }
  for_each_pile(context, range, only, [&](Pile pile) {
    std::vector<std::optional<Opening>> openings;
    for (std::size_t player = 0; player < names.size(); ++player) {
      openings.push_back(context.solver.best_opening(pile, player));
    }
    std::vector line{amounts.spell(pile)};
    for (std::size_t player = 0; player < names.size(); ++player) {
      const std::optional<Opening>& opening = openings[player];
      const Answer moves = opening     ? Answer{opening->moves_after.value_or(0) + 1}
                           : pile == 0 ? Answer{0}
                                       : std::nullopt;
      const std::string take = opening ? amounts.spell(opening->take) : "-";
      if (rows) {
        rows->write({Digits{line[0]}, names[player], moves,
                     opening ? Cell(Digits{take}) : Cell(std::monostate{})});
      }
      line.insert(line.end(), {spell_answer(moves), take});
    }
    if (table) table->add_row(std::vector<std::string_view>(line.begin(), line.end()));
  });
}

}  // namespace

int run_table(Context& context) {
  const Arguments& arguments = context.arguments;
  const std::optional<Only> only = read_only(arguments, context.rules, context.question);
  const bool draws = wants_picture(arguments);
  if (draws && arguments.has("--why")) {
    throw InputError("--why has no picture; write text, CSV or JSON");
  }
  const PileRange range = read_range(arguments, context.rules.amounts,
                                     only && !draws && context.question.side == Side::exactly);
  const Format format = read_format(arguments);
  context.follow_range(range, draws ? Context::Rest::needs_the_start : Context::Rest::stands_alone);
  if (draws) {
    draw_table(context, range, only);
  } else if (arguments.has("--why")) {
    write_first_takes(context, range, only, format);
  } else {
    AnswerWriter(context, format, only ? AnswerRows::Shown::pile : AnswerRows::Shown::both)
        .write_range(range, only);
  }
  return 0;
}

}  // namespace stones::app
