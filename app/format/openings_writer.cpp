#include "format/play_writer.hpp"
#include "format/text_table.hpp"

namespace stones::app {
namespace {

void write_text(Output& output, const Rules& rules, Solver& solver, Pile pile, Count moves) {
  output.print("{} in {}\n", counted(pile, "stone"), counted(moves, "move"));
  if (moves == 0) return;
  const std::string& next_player = rules.names[1 % rules.names.size()];
  TextTable table(output, {TextTable::numbers(rules.names[0] + " takes", pile),
                           TextTable::numbers("left", pile),
                           TextTable::numbers("moves from there, " + next_player + " first", moves),
                           {"", TextTable::Align::left}});
  solver.for_each_opening(pile, [&](const Opening& opening) {
    table.add_row({std::to_string(opening.take), std::to_string(opening.left),
                   spell_answer(opening.moves_after), opening.best ? "best" : ""});
  });
}

}  // namespace

void write_openings(Output& output, const Rules& rules, Format format, Solver& solver, Pile pile,
                    Count moves) {
  if (format == Format::text) return write_text(output, rules, solver, pile, moves);
  RowWriter rows(output, format, {{"take"}, {"left"}, {"moves_after"}, {"best"}});
  rows.open_list({{"n", pile}, {"moves", moves}, {"player", rules.names[0]}}, "why");
  solver.for_each_opening(pile, [&](const Opening& opening) {
    rows.write({opening.take, opening.left, opening.moves_after, opening.best});
  });
  rows.close_list();
}

}  // namespace stones::app
