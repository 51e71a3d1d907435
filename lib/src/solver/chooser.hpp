#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engines/common_divisor.hpp"
#include "engines/engine.hpp"

namespace stones::detail {

/// Owns a game's engines, and is the one place that chooses among them.
///
/// Searches run until they have cost as much as a table would; then the table is built. So one
/// pile never builds a large table, and a million small piles never run a million searches. Where
/// several searches serve, they take turns of growing length: a wrong guess costs a small factor.
class Chooser {
 public:
  /// The arguments must outlive it. A test passes a part of the list to force an engine.
  Chooser(const Game& game, const Limits& limits, MemoryBudget& budget,
          std::span<const EngineEntry> list = all_engines());

  [[nodiscard]] Workshop& shop() { return shop_; }

  /// The fewest moves, if they are within the question's ceiling. The pile may be 0.
  Answer fewest(Question question, Meter& meter);

  /// Whether a supplied question should first be asked without supplies: if they are ample, the
  /// quicker engines then have the answer.
  [[nodiscard]] bool may_ignore_supplies(const Question& question) const {
    return question.supplied && question.ceiling == max_u64 &&
           shop_.supplies.least >= tuning::ample_supply;
  }

  /// Searches only, on the given worker's engines; gives up once a table at `table_price` is the
  /// better buy. Workers may call it side by side.
  std::optional<Answer> search(Question& question, unsigned index, std::optional<Steps> table_price,
                               Meter& meter);

  /// The price of the cheapest table for the question that the time limit allows, if any.
  std::optional<Steps> table_price(const Question& question);

  /// Visits the leading piles that the tables have at hand; returns how many those are.
  std::size_t recall(std::span<const Pile> piles, const VisitAnswer& visit);

  /// As table_price(), for the start of a range.
  std::optional<Steps> range_price(Pile first, Pile last);

  /// Lets the cheapest engine for ranges visit some blocks; returns the last pile, if any will.
  std::optional<Pile> visit_range(Pile first, Pile last, Meter& meter, const VisitBlock& visit);

  /// Counts work, spent or foreseen, that a larger table would have saved.
  void add_credit(Steps steps);

  /// How many steps a search may take before the table is the better buy, if it has taken `spent`.
  [[nodiscard]] Steps steps_before_buying(std::optional<Steps> price, Steps spent) const;

  /// When this rises, the prices that were given before no longer hold.
  [[nodiscard]] Count tables_built_in_vain() const { return tables_built_in_vain_; }

  /// The error that stopped the work on `pile`, with the largest pile within reach if that helps.
  [[nodiscard]] LimitError with_reach(const LimitError& error, Pile pile) const;

 private:
  struct Worker {
    // By their place in the list; each is made when it is first asked.
    std::vector<std::optional<std::unique_ptr<Engine>>> searches;
    const Engine* last_winner = nullptr;
    Steps last_cost = 0;
  };

  using Clock = std::chrono::steady_clock;

  struct Rival {
    Engine* engine;
    Steps turn;
    Clock::duration time{};
  };

  struct Offer {
    Engine* engine = nullptr;
    std::optional<Steps> price{};
  };

  std::vector<Rival> rivals_for(const Question& question, Worker& worker);
  std::unique_ptr<Engine> make(const EngineEntry& entry);
  template <class Price>
  Offer cheapest(const Price& price_of);

  Workshop shop_;
  std::unique_ptr<DividedGame> divided_;
  std::atomic<Steps>& credit_;  // That of the workshop which the engines see.
  std::span<const EngineEntry> list_;
  std::vector<std::unique_ptr<Engine>> tables_;
  std::vector<Worker> workers_;
  Count tables_built_in_vain_ = 0;
  Steps steps_in_time_limit_ = max_u64;
};

}  // namespace stones::detail
