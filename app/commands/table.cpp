#include <algorithm>

#include "commands/commands.hpp"
#include "context.hpp"
#include "format/block_writer.hpp"
#include "format/row_writer.hpp"
#include "format/text_table.hpp"
#include "settings/pile_range.hpp"
#include "settings/selection.hpp"
#include "stones/greedy.hpp"

namespace stones::app {
namespace {

using VisitPile = std::function<void(Pile)>;

/// Calls visit(match) for each, and flushes after a batch, since the next may be long in coming.
template <class Visit>
void write_matches(Solver& solver, Output& output, PileRange range, const Selection& only,
                   const Visit& visit) {
  solver.for_each_match(range.first, range.last, only, [&](std::span<const Match> matches) {
    for (const Match& match : matches) visit(match);
    output.flush();
  });
}

/// Calls `visit` for each pile of the range, or each that the selection holds. It may ask the
/// solver.
void for_each_pile(Context& context, PileRange range, const std::optional<Selection>& only,
                   const VisitPile& visit) {
  const auto start = std::chrono::steady_clock::now();
  std::optional<Pile> done;
  const auto visit_in_time = [&](Pile pile) {
    try {
      const auto& time_limit = context.limits.time_limit;
      if (time_limit && std::chrono::steady_clock::now() - start > *time_limit) {
        throw LimitError(LimitError::Cause::time, "the time limit ran out");
      }
      visit(pile);
    } catch (const LimitError&) {
      if (done) context.finish_pile(*done, range, true);
      throw;
    }
    context.finish_pile(*(done = pile), range, false);
  };
  if (only) {
    return write_matches(context.second_solver(), context.output, range, *only,
                         [&](const Match& match) { visit_in_time(match.pile); });
  }
  for (Pile pile = range.first; pile != range.last; ++pile) visit_in_time(pile);
  visit_in_time(range.last);
}

void write_first_takes(Context& context, PileRange range, const std::optional<Selection>& only,
                       Format format) {
  const Names& names = context.rules.names;
  std::optional<RowWriter> rows;
  std::optional<TextTable> table;
  if (format == Format::text) {
    const Pile widest = context.arguments.has("--max") ? range.last : 99999;
    std::vector columns{TextTable::numbers("n", widest)};
    for (const std::string& name : names) {
      columns.insert(columns.end(),
                     {TextTable::numbers(name + " first", 0), TextTable::numbers("take", widest)});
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
    std::vector line{std::to_string(pile)};
    for (std::size_t player = 0; player < names.size(); ++player) {
      const std::optional<Opening>& opening = openings[player];
      const Answer moves = opening     ? Answer{opening->moves_after.value_or(0) + 1}
                           : pile == 0 ? Answer{0}
                                       : std::nullopt;
      if (rows) {
        rows->write(
            {pile, names[player], moves, opening ? Cell(opening->take) : Cell(std::monostate{})});
      }
      line.insert(line.end(), {spell_answer(moves), opening ? std::to_string(opening->take) : "-"});
    }
    if (table) table->add_row(line);
  });
}

void write_play_counts(Context& context, PileRange range, const std::optional<Selection>& only,
                       Format format) {
  const bool b_file = format == Format::text;
  RowWriter rows(
      context.output, format,
      b_file ? RowWriter::Keys{{"n"}, {"plays"}} : RowWriter::Keys{{"n"}, {"moves"}, {"plays"}});
  for_each_pile(context, range, only, [&](Pile pile) {
    const Count plays = context.solver.count_best_plays(pile);
    rows.write(b_file ? std::vector<Cell>{pile, plays}
                      : std::vector<Cell>{pile, context.solver.fewest_moves(pile), plays});
  });
}

void write_greedy(Context& context, PileRange range, const std::optional<Selection>& only,
                  const AnswerRows& rows) {
  // A pile that greedy empties in few moves needs no more at best, so only such piles are tried.
  std::optional<Selection> hopeful;
  if (only && !only->impossible) {
    const auto longest = std::max_element(only->moves.begin(), only->moves.end(),
                                          [](auto a, auto b) { return a.most < b.most; });
    if (longest->most != ~Count{0}) hopeful = Selection{{{0, longest->most}}};
  }
  context.output.write(rows.header());
  for_each_pile(context, range, hopeful, [&](Pile pile) {
    const Answer moves = greedy_moves(context.rules.game, pile, context.solver_limits);
    if (!only || only->holds(moves)) rows.write(context.output, pile, moves);
  });
}

int run_table(Context& context) {
  const Arguments& arguments = context.arguments;
  arguments.allow_one_of({"--why", "--count", "--greedy"});
  const std::optional<Selection> only = read_selection(arguments);
  const PileRange range = read_range(arguments, only.has_value());
  const Format format = read_format(arguments);
  context.follow_range(arguments.has("--max"));
  const AnswerRows rows(format, only ? AnswerRows::Shown::pile : AnswerRows::Shown::both);
  if (arguments.has("--why")) {
    write_first_takes(context, range, only, format);
  } else if (arguments.has("--count")) {
    write_play_counts(context, range, only, format);
  } else if (arguments.has("--greedy")) {
    write_greedy(context, range, only, rows);
  } else if (only) {
    context.output.write(rows.header());
    write_matches(context.solver, context.output, range, *only,
                  [&](const Match& match) { rows.write(context.output, match.pile, match.moves); });
  } else {
    BlockWriter writer(context.output, context.limits, rows);
    context.solver.for_each_block(range.first, range.last,
                                  [&](const Block& block) { writer.write(block); });
  }
  return 0;
}

}  // namespace

Command table_command() {
  return {
      .name = "table",
      .usage = "--max N [--min M]",
      .summary = "Print the answers for a range of piles",
      .details =
          "Each line is a pile and its answer, as in an OEIS b-file. With --only, --max may\n"
          "be left out, and the run ends once no later pile can match.",
      .options = {max_option,
                  min_option,
                  {"--only", "LIST", "Just the piles with these answers: 4,5 or 2..3 or 9.. or -1"},
                  {"--why", "", "Show the fewest moves and first take for each starting player"},
                  {"--count", "", "Show how many best plays each pile has"},
                  greedy_option,
                  csv_option,
                  json_option},
      .examples = {{"table --max 10000 --csv", "every answer of the contest"},
                   {"table --min 1e18 --max 1e18+99", "a stretch far out"},
                   {"table --max 1e4 --only 8", "the contest's hardest piles"},
                   {"table --max 10 --why", "the textbook's whole table"}},
      .has_default_time_limit = [](const Arguments&) { return false; },
      .run = run_table};
}

}  // namespace stones::app
