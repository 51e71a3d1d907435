#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rules/power_game.hpp"
#include "search/search.hpp"
#include "solver/table_policy.hpp"
#include "stones/block.hpp"
#include "support/memory_budget.hpp"
#include "table/table.hpp"

namespace stones::detail {

/// Owns a game's engines, and is the one place that chooses among them.
class Engines {
 public:
  using VisitAnswer = std::function<void(Pile, Answer)>;
  using VisitBlock = std::function<void(const Block&)>;

  /// `game` and `limits` must outlive it.
  Engines(const Game& game, const Limits& limits);

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] MemoryBudget& budget() { return budget_; }

  Answer fewest(Position position, Watch& watch);

  /// Whether `moves` moves empty the pile, given that fewer do not. With `limits`, it may also say
  /// no if every such play has a take above its player's limit.
  bool finishes_in(Position position, Count moves, const PerPlayer<Pile>* limits, Watch& watch);

  void for_each_answer(std::span<const Pile> piles, Job& job, const VisitAnswer& visit);

  void for_each_block(Pile first, Pile last, Watch& watch, const VisitBlock& visit);

 private:
  [[nodiscard]] bool has_search() const { return powers_ || coins_; }
  Search& search(unsigned worker);

  /// With `moves`, the question is finishes_in(), and only an answer equal to it means yes.
  Answer answer(Position position, std::optional<Count> moves, Watch& watch);

  /// As answer(), but std::nullopt once the table has become the better buy.
  std::optional<Answer> try_search(unsigned worker, Position position, std::optional<Count> moves,
                                   Watch& watch);

  /// Each pile gets the time limit to itself, unless `range_clock` is given.
  void answer_slice(std::span<const Pile> piles, Job& job, const Watch* range_clock,
                    Job::Stage* stage, const VisitAnswer& visit);

  Pile visit_searched(Pile first, Pile last, Watch& watch, const VisitBlock& visit);

  const Game& game_;
  MemoryBudget budget_;
  unsigned threads_;
  std::optional<PowerGame> powers_;
  std::optional<std::vector<Pile>> coins_;
  Table table_;
  TablePolicy policy_;
  std::vector<std::unique_ptr<Search>> searches_;  // One for each thread, made on first use.
};

}  // namespace stones::detail
