#pragma once

#include <atomic>
#include <optional>

#include "engines/common/request.hpp"
#include "rules/power_game.hpp"
#include "rules/supplies.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"
#include "stones/question.hpp"

namespace stones::detail {

/// With its lengths ascending and apart. Unless it lists some, they are all.
Question with_lengths_in_order(Question question);

/// What the engines of one solver share: the game, the question, and what follows from them.
struct GameContext {
  /// All but the question must outlive it.
  GameContext(const Game& rules, Question asked, const Limits& chosen, MemoryBudget& memory);

  /// The request for a pile, with full stocks, and for all the question's lengths at once.
  [[nodiscard]] Request request_for(Pile pile, std::size_t mover = 0) const {
    return {.pile = pile, .mover = mover, .aim = aim, .respects_supplies = supplies.may_bind(pile)};
  }

  /// The least of the question's lengths from `moves` on.
  [[nodiscard]] std::optional<Count> next_length(Count moves) const;

  /// Whether all players have the same takes without limit, or there is only one.
  [[nodiscard]] bool is_one_set() const {
    return game.players() == 1 || (teams.count == 1 && !supplies.may_bind(max_u64));
  }

  /// What one thread's search may use.
  [[nodiscard]] CacheAllowance caches() const { return {&budget, budget.limit() / 4 / threads}; }

  const Game& game;
  Question question;  ///< With its lengths in order.
  Aim aim;            ///< How a pile's answer is found.
  const Limits& limits;
  MemoryBudget& budget;
  unsigned threads;
  Supplies supplies;
  Teams teams;  ///< By their takes alone, whatever the supplies.
  std::optional<PowerGame> powers;
  /// Work that a table would have saved. It begins with what it costs to start a search.
  std::atomic<Steps> credit = 40'000;
  std::optional<Wide> greedy_failure;  ///< Kept by first_greedy_failure() once it is known.
};

}  // namespace stones::detail
