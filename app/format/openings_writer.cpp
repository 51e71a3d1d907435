#include "format/play_writer.hpp"
#include "format/text_table.hpp"

namespace stones::app {
namespace {

void write_text(Output& output, const Rules& rules, Solver& solver, Pile pile, Count moves) {
  const Amounts& amounts = rules.amounts;
  output.print("{} in {}\n", amounts.spell_stones(pile), counted(moves, "move"));
  if (moves == 0) return;
  const std::string next_player = rules.names.size() > 1 ? ", " + rules.names[1] + " first" : "";
  TextTable table(
      output,
      {TextTable::numbers(rules.shows_names ? rules.names[0] + " takes" : "take", pile, amounts),
       TextTable::numbers("left", pile, amounts),
       TextTable::numbers("moves from there" + next_player, moves),
       {"", TextTable::Align::left}});
  solver.for_each_opening(pile, [&](const Opening& opening) {
    table.add_row({amounts.spell(opening.take), amounts.spell(opening.left),
                   spell_answer(opening.moves_after), opening.best ? "best" : ""});
  });
}

}  // namespace

void write_openings(Output& output, const Rules& rules, Format format, Solver& solver, Pile pile,
                    Count moves) {
  if (format == Format::text) return write_text(output, rules, solver, pile, moves);
  const auto amount = [&](Pile units) { return Digits{rules.amounts.spell(units)}; };
  RowWriter rows(output, format, {{"take"}, {"left"}, {"moves_after"}, {"best"}});
  rows.open_list({{"n", amount(pile)}, {"moves", moves}, {"player", rules.names[0]}}, "why");
  solver.for_each_opening(pile, [&](const Opening& opening) {
    rows.write({amount(opening.take), amount(opening.left), opening.moves_after, opening.best});
  });
  rows.close_list();
}

}  // namespace stones::app
