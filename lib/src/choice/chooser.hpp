#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "choice/race.hpp"
#include "engines/common/engine.hpp"

namespace stones::detail {

/// An error whose piles are those of the chooser's game, and not yet the caller's.
struct OutOfReach : LimitError {
  using LimitError::LimitError;
};

/// Owns a game's engines, and chooses among them for one pile. RangeChooser does so for a range.
///
/// The searches are in a Race. The cheapest table is built once they have spent a share of its
/// price on one pile, or the whole of it on all piles. So one pile never builds a large table, and
/// a million small piles never run a million searches.
class Chooser {
 public:
  /// All but the question must outlive it. A test passes a part of the list to force an engine.
  Chooser(const Game& game, Question question, const Limits& limits, MemoryBudget& budget,
          std::span<const EngineEntry> list = all_engines());

  struct Table {
    const EngineEntry* entry;
    std::unique_ptr<TableEngine> engine;
  };

  [[nodiscard]] GameContext& context() { return context_; }
  [[nodiscard]] std::span<const EngineEntry> list() const { return list_; }
  [[nodiscard]] std::span<const Table> tables() const { return tables_; }

  /// Throws LimitError if no engine can decide it.
  Outcome decide(Request request, Meter& meter);

  /// Searches only, on the given worker's engines; is undecided once a table at `table_price` is
  /// the better buy. Workers may call it side by side.
  Outcome search(Request request, unsigned worker, std::optional<Steps> table_price, Meter& meter);

  /// The price of the cheapest table for the request that the time limit allows, if any.
  std::optional<Steps> table_price(const Request& request) { return cheapest_table(request).price; }

  /// Visits the leading piles that the tables have at hand; returns how many those are.
  std::size_t recall(std::span<const Pile> piles, const VisitAnswer& visit, Meter& meter);

  /// Counts work, spent or foreseen, that a larger table would have saved.
  void add_credit(Steps steps);

  /// How many steps a search may take before the table is the better buy, if it has taken `spent`.
  [[nodiscard]] Steps steps_before_buying(std::optional<Steps> price, Steps spent) const;

  /// A price is an estimate, so it gets the benefit of the doubt.
  [[nodiscard]] bool fits_time_limit(double price) const {
    return price / 2 <= steps_in_time_limit(context_.limits);
  }

  /// When this rises, the prices that were given before no longer hold.
  [[nodiscard]] Count tables_built_in_vain() const { return tables_built_in_vain_; }

  /// Throws the error that stopped the work on `pile`, with the reach if that helps.
  [[noreturn]] void throw_with_reach(const LimitError& error, Pile pile) const;

 private:
  struct Worker {
    // By their place in the list. Each is made when first asked, and is null if it does not suit.
    std::vector<std::unique_ptr<PileEngine>> searches;
    std::vector<bool> is_made;
    std::optional<std::size_t> last_winner;
    Steps last_cost = 0;
    Steps spent = 0;  // On all its searches so far.
  };

  struct Offer {
    const Table* table = nullptr;
    std::optional<Steps> price{};
  };

  Offer cheapest_table(const Request& request);

  /// The searches that take turns on a request.
  struct Searches {
    Race race;
    std::size_t next = 0;          ///< Where in the list to go on once they have all given up.
    Steps stands_until = max_u64;  ///< When the worker has spent this, a better search is paid for.
  };

  /// Enters the next searches in the list that serve the request, up to one that goes alone.
  void enter_next(Searches& searches, const Request& request, Worker& worker);

  GameContext context_;
  std::span<const EngineEntry> list_;
  std::vector<Table> tables_;
  std::vector<Worker> workers_;
  Count tables_built_in_vain_ = 0;
};

/// The entry's engine as the kind that its lifetime promises, or null if the game does not suit it.
template <class Kind>
std::unique_ptr<Kind> make_engine(const EngineEntry& entry, GameContext& context) {
  std::unique_ptr<Engine> engine = entry.make(context);
  return std::unique_ptr<Kind>(engine ? &dynamic_cast<Kind&>(*engine.release()) : nullptr);
}

}  // namespace stones::detail
