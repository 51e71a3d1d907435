#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "rules/power_game.hpp"
#include "rules/supplies.hpp"
#include "rules/turns.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"
#include "stones/block.hpp"

namespace stones::detail {

using VisitAnswer = std::function<void(Pile, Answer)>;
using VisitBlock = std::function<void(const Block&)>;

/// The fewest moves that empty a pile above 0.
struct Question {
  Pile pile;
  std::size_t mover = 0;
  Count floor = 1;          ///< No play is shorter. An engine that gives up leaves what it proved.
  Count ceiling = max_u64;  ///< Longer plays may be overlooked.
  Pile slack = 0;           ///< Any pile down to this much less, but above 0, will do as well.
  bool supplied = false;  ///< Whether supplies count. An engine that knows none must not serve it.
  const Stocks* stocks = nullptr;  ///< Without supplies, only a hint: what they rule out may count.

  [[nodiscard]] bool is_plain() const { return slack == 0 && !supplied; }

  [[nodiscard]] Stock stock(std::size_t player) const {
    return stocks != nullptr ? (*stocks)[player] : Stock{};
  }
};

/// What a game's engines share.
struct Workshop {
  Workshop(const Game& rules, const Limits& chosen, MemoryBudget& memory);

  /// The question for a pile, with full stocks.
  [[nodiscard]] Question ask(Pile pile, std::size_t mover = 0) const {
    return {.pile = pile, .mover = mover, .supplied = supplies.may_bind(pile)};
  }

  /// Whether all players have the same takes without limit, or there is only one.
  [[nodiscard]] bool is_one_set() const;

  /// What one thread's search may use.
  [[nodiscard]] CacheAllowance caches() const { return {&budget, budget.limit() / 4 / threads}; }

  const Game& game;
  const Limits& limits;
  MemoryBudget& budget;
  unsigned threads;
  Supplies supplies;
  std::optional<PowerGame> powers;
  std::atomic<Steps> credit = tuning::starting_credit;  ///< Work that a table would have saved.
};

/// One exact method. It takes its memory from the workshop's budget, and ticks the meter as it
/// works; the meter may end the work at any tick.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// The steps that it must spend on tables before it can answer, if it serves the question.
  [[nodiscard]] virtual std::optional<Steps> price(const Question& /*question*/) { return {}; }

  /// The answer, or nothing if it cannot tell after all. A table then withdraws that offer.
  virtual std::optional<Answer> answer(Question& /*question*/, Meter& /*meter*/) { return {}; }

  /// Visits the leading piles that it has at hand; returns how many those are.
  virtual std::size_t recall(std::span<const Pile> /*piles*/, const VisitAnswer& /*visit*/) {
    return 0;
  }

  /// As price(), for the start of a range.
  [[nodiscard]] virtual std::optional<Steps> range_price(Pile /*first*/, Pile /*last*/) {
    return {};
  }

  /// Visits some blocks from `first` on; returns the last pile visited, if any.
  virtual std::optional<Pile> visit_range(Pile /*first*/, Pile /*last*/, Meter& /*meter*/,
                                          const VisitBlock& /*visit*/) {
    return {};
  }

  /// The largest pile that it expects to answer within the limits, for messages.
  [[nodiscard]] virtual Pile reach() const { return 0; }
};

struct EngineEntry {
  enum class Kind {
    table,   ///< There is one, on the calling thread. Once its price is paid, answers are cheap.
    search,  ///< Each thread has its own. Its price only puts off its first turn.
  };

  std::string_view name;
  Kind kind;
  std::unique_ptr<Engine> (*make)(Workshop&);  ///< Gives null if the game does not suit it.
  std::string_view yields_to{};  ///< It is not asked what that engine, listed just before, serves.
};

/// Every engine. Of two searches that serve a question, the earlier has the first turn.
std::span<const EngineEntry> all_engines();

}  // namespace stones::detail
