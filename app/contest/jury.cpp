#include "contest/jury.hpp"

#include <fmt/format.h>

#include "failure.hpp"
#include "format/play_writer.hpp"

namespace stones::app {

void Jury::rule_on(std::span<const Pile> piles,
                   const Visitor<const Row&, std::string_view>& visit) const {
  const auto rule = [&](const Row& row) {
    if (counts(question)) return visit(row, row.count);
    if (!row.answer) return visit(row, wording.impossible);
    if (!wording.winners.empty()) return visit(row, wording.winners[row.answer == 0 ? 0 : 1]);
    visit(row, wording.possible ? std::string_view(*wording.possible) : Spelled(*row.answer));
  };
  if (counts(question) || wants_plays) return solver.for_each_row(piles, rule);
  solver.for_each_answer(piles, [&](Pile pile, Answer answer) { rule({pile, pile, answer}); });
}

void Jury::rule_on(std::span<const Case> cases,
                   const Visitor<const Row&, std::string_view>& visit) const {
  std::vector<Pile> piles;
  for (const Case& one : cases) {
    piles.push_back(one.pile);
    if (!layout.carries_takes()) continue;
    take_up(one);
    rule_on(std::exchange(piles, {}), visit);
  }
  if (!piles.empty()) rule_on(piles, visit);
}

void Jury::take_up(const Case& one) const {
  if (layout.carries_takes()) solver = Solver(layout.game_of(one), limits, question);
}

std::vector<std::string> Jury::lines_for(std::span<const Pile> piles) const {
  std::vector<std::string> lines;
  rule_on(piles, [&](const Row&, std::string_view text) { lines.emplace_back(text); });
  for (std::size_t at = 0; wants_plays && at < piles.size(); ++at) {
    const std::optional<Play> play = solver.best_play(piles[at]);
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
  const auto& lengths = question.lengths;
  if (question.side == Side::at_most) return !lengths.empty() && !Selection{lengths}.holds(0);
  // None is impossible if everyone can always take 1.
  for (std::size_t player = 0; player < game.players(); ++player) {
    if (game.moves(player).supply(1)) return true;
  }
  return !lengths_in_words(question).empty();
}

}  // namespace stones::app
