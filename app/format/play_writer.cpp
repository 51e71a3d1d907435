#include "format/play_writer.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "failure.hpp"
#include "format/text_table.hpp"

namespace stones::app {

void require_listable(const Play& play, const Amounts& amounts) {
  if (play.moves() <= most_listed_moves) return;
  throw Failure(Status::limit,
                fmt::format("the play for {} has {} moves, too many to list; use 'path --tally'",
                            amounts.spell(play.pile()), play.moves()));
}

void PlayWriter::write(const Play& play, Pile left) {
  if (!tally_ && format_ != Format::text) require_listable(play, rules_.amounts);
  ++written_;
  return format_ == Format::text ? write_text(play, left) : write_rows(play, left);
}

template <class Visit>
void PlayWriter::for_each_row(const Play& play, bool tally, const Visit& visit) const {
  if (!tally) {
    return play.for_each_move([&](const Move& move) { visit(move.player, move.take, move.left); });
  }
  for (std::size_t player = 0; player < rules_.names.size(); ++player) {
    for (const TakeRun& run : play.tally(player)) visit(player, run.take, run.times);
  }
}

void PlayWriter::write_text(const Play& play, Pile left) {
  using Align = TextTable::Align;
  const Amounts& amounts = rules_.amounts;
  if (numbered_) output_.print("{}Play {}: ", written_ > 1 ? "\n" : "", written_);
  output_.print("{}{} {}\n", amounts.spell_stones(play.pile()), left == 0 ? " in" : ", stuck after",
                counted(play.moves(), "move"));
  if (play.moves() == 0) return;

  TextTable::Column players{"player", Align::left, 0, rules_.shows_names};
  TextTable::Column powers{"as", Align::left};
  // A player's equal takes come together, so the latest description is the only one worth keeping.
  std::vector<std::pair<Pile, std::string>> latest(rules_.names.size());
  const auto describe = [&](std::size_t player, Pile take) -> const std::string& {
    if (latest[player].first != take) {
      latest[player] = {take, rules_.game.moves(player).describe(take)};
    }
    return latest[player].second;
  };
  Pile largest_take = 0;
  for_each_row(play, true, [&](std::size_t player, Pile take, Count) {
    players.width = std::max(players.width, TextTable::width_of(rules_.names[player]));
    powers.width = std::max(powers.width, describe(player, take).size());
    largest_take = std::max(largest_take, take);
  });
  powers.shown = powers.width > 0;

  const bool tally = tally_ || play.moves() > most_listed_moves;
  TextTable::Column moves = TextTable::numbers("move", play.moves());
  moves.shown = !tally;
  TextTable table(
      output_, {moves, players, TextTable::numbers("take", largest_take, amounts), powers,
                tally ? TextTable::numbers("times", play.moves())
                      : TextTable::numbers("left", play.pile() - play.tally(0)[0].take, amounts)});
  Count move = 0;
  for_each_row(play, tally, [&](std::size_t player, Pile take, Count third) {
    table.add_row({std::to_string(++move), rules_.names[player], amounts.spell(take),
                   describe(player, take), tally ? std::to_string(third) : amounts.spell(third)});
  });
}

void PlayWriter::write_rows(const Play& play, Pile left) {
  const auto amount = [&](Pile units) { return Cell(Digits{rules_.amounts.spell(units)}); };
  if (!rows_) {
    // JSON has one object for each play, with its moves in order, so it needs neither number.
    std::vector<RowWriter::Key> keys{{"player"}, {"take"}, {tally_ ? "times" : "left"}};
    if (!tally_) keys.insert(keys.begin(), {"move", false});
    if (numbered_) keys.insert(keys.begin(), {"play", false});
    rows_.emplace(output_, format_, keys);
  }
  rows_->open_list(
      {{"n", amount(play.pile())}, {"moves", left == 0 ? Answer{play.moves()} : std::nullopt}},
      tally_ ? "tally" : "play");
  Count move = 0;
  std::vector<Cell> cells;
  for_each_row(play, tally_, [&](std::size_t player, Pile take, Count third) {
    cells.clear();
    if (numbered_) cells.emplace_back(written_);
    if (!tally_) cells.emplace_back(++move);
    cells.insert(cells.end(),
                 {rules_.names[player], amount(take), tally_ ? Cell(third) : amount(third)});
    rows_->write(cells);
  });
  rows_->close_list();
}

}  // namespace stones::app
