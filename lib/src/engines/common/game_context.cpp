#include "engines/common/game_context.hpp"

#include <algorithm>
#include <utility>

namespace stones::detail {
namespace {

Aim aim_of(const Question& question) {
  if (question.plays == Question::Plays::longest) return Aim::longest;
  if (question.plays == Question::Plays::greedy) return Aim::greedy;
  const auto [least, most] = question.lengths.at(0);
  return least == 0 && most == max_u64 ? Aim::shortest : Aim::least_length;
}

}  // namespace

Question with_lengths_in_order(Question question) {
  if (question.plays != Question::Plays::of_lengths) question.lengths = {{0, max_u64}};
  std::vector<Selection::Range> given = std::exchange(question.lengths, {});
  std::sort(given.begin(), given.end(), [](auto a, auto b) { return a.least < b.least; });
  for (const Selection::Range range : given) {
    if (question.lengths.empty() || Wide{question.lengths.back().most} + 1 < range.least) {
      question.lengths.push_back(range);
    }
    question.lengths.back().most = std::max(question.lengths.back().most, range.most);
  }
  return question;
}

GameContext::GameContext(const Game& rules, Question asked, const Limits& chosen,
                         MemoryBudget& memory)
    : game(rules),
      question(with_lengths_in_order(std::move(asked))),
      aim(aim_of(question)),
      limits(chosen),
      budget(memory),
      threads(affordable_threads(limits)),
      supplies(game),
      teams(game.players(),
            [&](std::size_t a, std::size_t b) { return same_takes(game.moves(a), game.moves(b)); }),
      powers(PowerGame::recognise(game)) {}

std::optional<Count> GameContext::next_length(Count moves) const {
  for (const auto& [least, most] : question.lengths) {
    if (moves <= most) return std::max(moves, least);
  }
  return std::nullopt;
}

}  // namespace stones::detail
