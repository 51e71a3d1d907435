#include "contest/jury.hpp"

#include <fmt/format.h>

#include "failure.hpp"
#include "format/shown_play.hpp"

namespace stones::app {

void Jury::rule_on(std::span<const Pile> piles, const Visitor<const Ruling&>& visit) const {
  const auto rule = [&](Pile pile, const std::optional<Reached>& reached, std::string_view plays) {
    const Spelled moves(reached ? reached->answer : 0);
    const std::string_view answer = wording.possible ? std::string_view(*wording.possible) : moves;
    visit({pile, reached, asked.counts ? plays : reached ? answer : wording.impossible});
  };
  const auto rule_exactly = [&](Pile pile, Answer moves, std::string_view plays = "") {
    rule(pile, moves ? std::optional(Reached{pile, *moves}) : std::nullopt, plays);
  };
  if (asked.side == Side::exactly) {
    return asked.counts ? solver.for_each_count(piles, rule_exactly)
                        : solver.for_each_answer(piles, rule_exactly);
  }
  for (const Pile pile : piles) {
    const std::optional<Reached> reached = solver.reach(pile, asked.side);
    rule(pile, reached, asked.counts && reached ? solver.count(reached->total) : "0");
  }
}

std::vector<std::string> Jury::lines_for(std::span<const Pile> piles) const {
  std::vector<std::string> lines;
  std::vector<std::optional<Reached>> totals;
  rule_on(piles, [&](const Ruling& ruling) {
    lines.emplace_back(ruling.text);
    if (wants_plays) totals.push_back(ruling.reached);
  });
  for (std::size_t at = 0; at < totals.size(); ++at) {
    const std::optional<Reached> reached = totals[at];
    const std::optional<Play> play =
        reached ? solver.best_play(static_cast<Pile>(reached->total)) : std::nullopt;
    if (!play) continue;
    if (play->moves() > most_listed_moves) {
      throw Failure(
          Status::limit,
          fmt::format(
              "the play for {} has {} moves, too many to list; lower --max-n, or leave out --path",
              piles[at], play->moves()));
    }
    play->for_each_move([&](const Move& move) { lines[at] += fmt::format(" {}", move.take); });
  }
  return lines;
}

bool Jury::may_find_no_play(const Game& game) const {
  const auto& lengths = asked.question.lengths;
  if (asked.side == Side::at_most) return !lengths.empty() && !Selection{lengths}.holds(0);
  // None is impossible if everyone can always take 1.
  for (std::size_t player = 0; player < game.players(); ++player) {
    if (game.moves(player).supply(1)) return true;
  }
  return !lengths_in_words(asked.question).empty();
}

}  // namespace stones::app
