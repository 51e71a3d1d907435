// The choice of engine for one pile.
#include "solver/engines.hpp"

#include <algorithm>

#include "search/coin_search.hpp"
#include "search/power_search.hpp"

namespace stones::detail {
namespace {

// A thread's stack and search hold about a quarter of this outside the budget.
constexpr std::uint64_t memory_per_thread = 4 << 20;

}  // namespace

// Beside a search, the table gets half the memory and the caches a quarter. Alone, it leaves a
// sixteenth for its lists of takes and for whatever the question needs.
Engines::Engines(const Game& game, const Limits& limits)
    : game_(game),
      budget_(limits.max_memory),
      threads_(static_cast<unsigned>(
          std::clamp<std::uint64_t>(limits.max_memory / memory_per_thread, 1, limits.threads))),
      powers_(PowerGame::recognise(game)),
      coins_(powers_ ? std::nullopt : CoinSearch::takes_of(game)),
      table_(game, budget_, limits.max_memory / 16 * (has_search() ? 8 : 15)),
      policy_(table_, limits),
      searches_(threads_) {}

Answer Engines::fewest(Position position, Watch& watch) {
  return answer(position, std::nullopt, watch);
}

bool Engines::finishes_in(Position position, Count moves, const PerPlayer<Pile>* limits,
                          Watch& watch) {
  if (answer(position, moves, watch) != moves) return false;
  // Where the table answers, a dead end costs less than the search that would foresee it.
  return limits == nullptr || !has_search() || table_.knows(position.pile) ||
         search(0).may_finish_within(position, moves, *limits, watch);
}

Answer Engines::answer(Position position, std::optional<Count> moves, Watch& watch) {
  if (position.pile == 0) return 0;
  while (!table_.knows(position.pile)) {
    // Growing a little ahead spares a rising series of piles one small step for each.
    const Pile wanted = clamp_to_u64(Wide{position.pile} * 33 / 32);
    if (!has_search()) {
      policy_.insist(position.pile, wanted, watch);
    } else if (const auto searched = try_search(0, position, moves, watch)) {
      return *searched;
    } else {
      policy_.invest(position.pile, wanted, watch);
    }
  }
  return table_.at(position);
}

std::optional<Answer> Engines::try_search(unsigned worker, Position position,
                                          std::optional<Count> moves, Watch& watch) {
  const std::optional<std::uint64_t> allowance = policy_.search_allowance(position.pile);
  if (allowance == 0) return std::nullopt;

  const std::uint64_t before = watch.steps();
  std::optional<Answer> found;
  watch.allow(allowance);
  try {
    watch.tick(50);
    if (moves) {
      found = search(worker).finishes_in(position, *moves, watch) ? moves : Answer{};
    } else {
      found = search(worker).fewest(position, 1, watch);
    }
  } catch (const Watch::AllowanceSpent&) {
    found.reset();
  }
  watch.allow(std::nullopt);
  if (allowance) policy_.add_credit(watch.steps() - before);
  return found;
}

Search& Engines::search(unsigned worker) {
  std::unique_ptr<Search>& search = searches_[worker];
  if (search) return *search;
  const CacheAllowance caches{&budget_, budget_.limit() / 4 / threads_};
  if (powers_) {
    search = std::make_unique<PowerSearch>(*powers_, caches);
  } else if (coins_) {
    search = std::make_unique<CoinSearch>(*coins_, caches);
  }
  return *search;
}

}  // namespace stones::detail
