#include "format/openings_writer.hpp"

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
  if (format == Format::csv) {
    output.write("take,left,moves_after,best\n");
    return solver.for_each_opening(pile, [&](const Opening& opening) {
      output.print("{},{},{},{}\n", opening.take, opening.left, spell_answer(opening.moves_after),
                   opening.best);
    });
  }
  output.print(R"({{"n":{},"moves":{},"player":{},"why":[)", pile, moves,
               spell_name(rules.names[0], format));
  std::string_view separator;
  solver.for_each_opening(pile, [&](const Opening& opening) {
    output.print(R"({}{{"take":{},"left":{},"moves_after":{},"best":{}}})",
                 std::exchange(separator, ","), opening.take, opening.left,
                 spell_answer(opening.moves_after, format), opening.best);
  });
  output.write("]}\n");
}

}  // namespace stones::app
