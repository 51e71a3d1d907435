#include "format/play_writer.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "failure.hpp"
#include "format/text_table.hpp"
#include "text.hpp"

namespace stones::app {

void require_listable(const Play& play, const Amounts& amounts) {
  if (play.moves() <= most_listed_moves) return;
  throw Failure(Status::limit,
                fmt::format("the play for {} has {} moves, too many to list; use 'path --tally'",
                            amounts.spell(play.total()), play.moves()));
}

void for_each_line(const Play& play, bool is_tally, const Visitor<const Play::Run&>& visit) {
  is_tally ? play.for_each_run(visit) : play.for_each_turn(visit);
}

void PlayWriter::begin(Amount pile) {
  pile_ = pile;
  written_ = 0;
}

void PlayWriter::write(const Play& play, bool is_stuck) {
  if (!style_.is_tally && style_.format != Format::text) require_listable(play, rules_.amounts);
  ++written_;
  return style_.format == Format::text ? write_text(play, is_stuck) : write_rows(play, is_stuck);
}

void PlayWriter::write_heading(Amount total) {
  if (std::exchange(has_text_, true)) output_.write("\n");
  if (style_.has_several_plays) output_.print("Play {}: ", written_);
  if (style_.side != Side::exactly) {
    output_.print("at {} {}: ", style_.side == Side::at_least ? "least" : "most",
                  rules_.amounts.spell(pile_));
  }
  output_.write(rules_.amounts.spell_stones(total));
}

void PlayWriter::write_text(const Play& play, bool is_stuck) {
  using Align = TextTable::Align;
  const Amounts& amounts = rules_.amounts;
  write_heading(play.total());
  const std::string link = play.winner() ? ": " + rules_.names[*play.winner()] + " wins after"
                           : is_stuck    ? ", stuck after"
                                         : " in";
  output_.print("{} {}{}\n", link, counted(play.moves(), "move"),
                play.cost() ? ", costing " + rules_.answers.spell(*play.cost()) : "");
  if (play.moves() == 0) return;

  // A player's equal takes come together, so the latest description is the only one worth keeping.
  std::vector<std::pair<Amount, std::string>> latest(rules_.names.size());
  const auto describe = [&](const Play::Run& run) -> const std::string& {
    if (latest[run.player].first != run.take && run.take > 0) {
      latest[run.player] = {run.take,
                            rules_.set_of(run.player).describe(static_cast<Pile>(run.take))};
    }
    return latest[run.player].second;
  };
  const bool is_tally = style_.is_tally || play.moves() > most_listed_moves;
  TextTable::Column moves = TextTable::numbers("move", play.moves());
  TextTable::Column players{"player", Align::left, 0, rules_.shows_names};
  TextTable::Column takes{"take", Align::right};
  TextTable::Column powers{"as", Align::left};
  TextTable::Column rests =
      TextTable::numbers(is_tally ? "times" : "left", is_tally ? play.moves() : 0);
  TextTable::Column costs{"cost", Align::right, 0, play.cost().has_value()};
  const auto widen = [](TextTable::Column& column, const std::string& text) {
    column.width = std::max(column.width, TextTable::width_of(text));
  };
  Amount left = play.total();
  play.for_each_run([&](const Play::Run& run) {
    widen(players, rules_.names[run.player]);
    widen(takes, amounts.spell(run.take));
    widen(powers, describe(run));
    widen(costs, rules_.answers.spell(is_tally ? run.cost : run.cost / run.times));
    if (is_tally) return;
    widen(rests, amounts.spell(left - run.take));
    widen(rests, amounts.spell(left -= run.take * run.times));
  });
  moves.shown = !is_tally;
  powers.shown = powers.width > 0;

  TextTable table(
      output_,
      {moves, players, takes, powers, rests, costs, {"label", Align::left, 0, rules_.has_labels}});
  Count move = 0;
  left = play.total();
  for_each_line(play, is_tally, [&](const Play::Run& run) {
    table.add_row({std::to_string(++move), rules_.names[run.player], amounts.spell(run.take),
                   describe(run),
                   is_tally ? std::to_string(run.times) : amounts.spell(left -= run.take),
                   rules_.answers.spell(run.cost), detail::escape(run.label)});
  });
}

/// JSON has one object for each list, so its rows need nothing that tells the lists apart.
std::vector<Cell> PlayWriter::open_list(RowWriter::Keys keys, Amount total,
                                        const RowWriter::Head::value_type& answer,
                                        std::string_view name) {
  RowWriter::Head head{{"n", amount(pile_)}};
  if (style_.side != Side::exactly) head.emplace_back("total", amount(total));
  RowWriter::Head lead = style_.has_several_piles ? head : RowWriter::Head{};
  if (style_.has_several_plays) lead.emplace_back("play", written_);
  std::vector<Cell> cells;
  for (const auto& [key, cell] : lead) {
    keys.insert(keys.begin() + std::ssize(cells), {key, false});
    cells.push_back(cell);
  }
  if (!rows_) rows_.emplace(output_, style_.format, keys);
  head.push_back(answer);
  if (name == "why") head.emplace_back("player", rules_.names[0]);
  rows_->open_list(head, name);
  return cells;
}

void PlayWriter::write_rows(const Play& play, bool is_stuck) {
  const bool is_tally = style_.is_tally;
  RowWriter::Keys keys{{"player"}, {"take"}, {is_tally ? "times" : "left"}};
  if (!is_tally) keys.insert(keys.begin(), {"move", false});
  if (play.cost()) keys.push_back({"cost"});
  if (rules_.has_labels) keys.push_back({"label"});
  const Answer answer = is_stuck ? Answer{} : play.cost().value_or(play.moves());
  const auto outcome = play.winner()
                           ? RowWriter::Head::value_type{"winner", rules_.names[*play.winner()]}
                           : named(answer);
  const std::vector<Cell> lead =
      open_list(keys, play.total(), outcome, is_tally ? "tally" : "play");
  Count move = 0;
  Amount left = play.total();
  std::vector<Cell> cells;
  for_each_line(play, is_tally, [&](const Play::Run& run) {
    cells = lead;
    if (!is_tally) cells.emplace_back(++move);
    cells.insert(cells.end(), {rules_.names[run.player], amount(run.take),
                               is_tally ? Cell(run.times) : amount(left -= run.take)});
    if (play.cost()) cells.emplace_back(Digits{rules_.answers.spell(run.cost)});
    if (rules_.has_labels) cells.emplace_back(run.label);
    rows_->write(cells);
  });
  rows_->close_list();
}

void PlayWriter::write_openings(Solver& solver, const Row& row) {
  const Count moves = row.answer.value_or(0);
  const auto pile = static_cast<Pile>(row.total);
  const bool is_duel = rules_.duel != Question::Duel::none;
  const std::string answer_name(rules_.answer_name());
  const std::string_view key_after = !is_duel                     ? "moves_after"
                                     : rules_.answers_are_names() ? "winner"
                                                                  : "value";
  if (style_.format != Format::text) {
    const std::vector<Cell> lead =
        open_list({{"take"}, {"left"}, {key_after}, {"best"}}, pile, named(moves), "why");
    solver.for_each_opening(pile, [&](const Opening& opening) {
      std::vector<Cell> cells = lead;
      cells.insert(cells.end(), {amount(opening.take), amount(opening.left),
                                 named(opening.moves_after).second, opening.best});
      rows_->write(cells);
    });
    return rows_->close_list();
  }
  write_heading(pile);
  output_.print("{}\n", !is_duel ? " in " + counted(moves, "move")
                        : rules_.answers_are_names()
                            ? ": " + spell_answer(moves, Format::text, rules_) + " wins"
                            : fmt::format(": the value is {}", moves));
  if (!rules_.set_of(0).largest_up_to(pile) && (is_duel || moves == 0)) return;
  const Amounts& amounts = rules_.amounts;
  const std::string next_player = rules_.names.size() > 1 ? ", " + rules_.names[1] + " first" : "";
  TextTable table(
      output_,
      {TextTable::numbers(rules_.shows_names ? rules_.names[0] + " takes" : "take", pile, amounts),
       TextTable::numbers("left", pile, amounts),
       TextTable::numbers(answer_name + " from there" + next_player, moves),
       {"", TextTable::Align::left}});
  solver.for_each_opening(pile, [&](const Opening& opening) {
    table.add_row({amounts.spell(opening.take), amounts.spell(opening.left),
                   spell_answer(opening.moves_after, Format::text, rules_),
                   opening.best ? "best" : ""});
  });
}

}  // namespace stones::app
