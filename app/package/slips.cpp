#include <algorithm>

#include "package/problem.hpp"

namespace stones::app {
namespace {

using Stock = std::vector<TakeRun>;

constexpr Count unlimited = ~Count{0};
constexpr Pile most_compared = 1'000'000;
constexpr std::size_t most_stocked = 2000;
constexpr std::size_t most_slips_at_each_end = 64;

/// A player's takes up to `limit`, falling, if they are few enough.
std::optional<Stock> stock_of(const MoveSet& set, Pile limit) {
  Stock stock;
  for (auto take = set.largest_up_to(limit); take; take = set.largest_up_to(*take - 1)) {
    if (stock.size() == most_stocked) return std::nullopt;
    stock.push_back({*take, set.supply(*take).value_or(unlimited)});
  }
  return stock;
}

/// Collects, for each wrong game, one pile at which its answer is wrong.
class SlipFinder {
 public:
  SlipFinder(const Problem& problem, Solver& solver, const Limits& limits)
      : game_(problem.rules.game), plan_(problem.plan), solver_(solver), limits_(limits) {}

  void try_other_starters() {
    for (std::size_t player = 1; player < game_.players(); ++player) {
      defeat(game_.starting_with(player), 1, plan_.max_pile);
    }
  }

  void try_without_largest_take(std::size_t player) {
    const Pile largest = game_.moves(player).largest_up_to(plan_.max_pile).value_or(0);
    if (largest < 2) return;
    // Far out, a game without its largest take may be a much harder one, so the pile goes untried.
    if (plan_.max_pile <= most_compared) {
      defeat(with_set(game_, player, game_.with_max_take(largest - 1).moves(player)), largest,
             plan_.max_pile);
    } else if (largest >= plan_.min_pile && plan_.max_pile - largest >= player) {
      piles.push_back(largest + player);
    }
  }

  void try_wrong_supplies() {
    // A wrong game is spelled out take by take, so it is right only up to the last of them.
    Pile last = plan_.max_pile;
    std::vector<Stock> stocks;
    while (stocks.size() < game_.players()) {
      if (std::optional<Stock> stock = stock_of(game_.moves(stocks.size()), last)) {
        stocks.push_back(std::move(*stock));
      } else {
        last /= 2;
      }
    }
    Game unsupplied = game_;
    for (std::size_t player = 0; player < stocks.size(); ++player) {
      Stock endless = stocks[player];
      for (TakeRun& run : endless) run.times = unlimited;
      if (!endless.empty()) {
        unsupplied = with_set(unsupplied, player, MoveSet::with_supplies(endless));
      }
    }
    defeat(unsupplied, 1, last);
    for (std::size_t player = 0; player < stocks.size(); ++player) {
      for (std::size_t at = 0; at < stocks[player].size(); ++at) {
        if (std::min(at, stocks[player].size() - 1 - at) < most_slips_at_each_end) {
          try_off_by_one(player, stocks[player], at, last);
        }
      }
    }
  }

  std::vector<Pile> piles;

 private:
  static Game with_set(const Game& game, std::size_t player, const MoveSet& set) {
    std::vector<MoveSet> sets;
    for (std::size_t other = 0; other < game.players(); ++other) {
      sets.push_back(other == player ? set : game.moves(other));
    }
    return Game(sets);
  }

  /// The slip shows only in a play that makes the take as often as the larger supply allows.
  void try_off_by_one(std::size_t player, Stock stock, std::size_t at, Pile last) {
    const auto [take, supply] = stock[at];
    if (supply == unlimited) return;
    for (const Count wrong : {supply + 1, supply - 1}) {
      if (std::max(wrong, supply) > last / take) continue;
      stock[at].times = wrong;
      if (wrong == 0) stock.erase(stock.begin() + static_cast<std::ptrdiff_t>(at));
      if (stock.empty()) return piles.push_back(std::max(take, plan_.min_pile));
      defeat(with_set(game_, player, MoveSet::with_supplies(stock)), std::max(wrong, supply) * take,
             last);
    }
  }

  /// The games agree below `first`. Where piles are too many to compare, it tries the next few.
  void defeat(const Game& wrong, Pile first, Pile last) {
    first = std::max(first, plan_.min_pile);
    if (first > last) return;
    const Pile most_tries = last <= most_compared ? last : first <= most_compared ? 1000 : 3;
    const Pile end = first + std::min(most_tries, last - first);
    Solver slipping(wrong, limits_);
    const auto is_wrong = [&](Pile pile) {
      return slipping.fewest_moves(pile) != solver_.fewest_moves(pile);
    };
    for (Pile pile = first; pile - first <= end - first; ++pile) {
      if (is_wrong(pile)) return piles.push_back(pile);
    }
  }

  const Game& game_;
  const TestPlan& plan_;
  Solver& solver_;
  const Limits& limits_;
};

}  // namespace

std::vector<Pile> piles_against_slips(const Problem& problem, Solver& solver,
                                      const Limits& limits) {
  SlipFinder finder(problem, solver, limits);
  finder.try_other_starters();
  bool has_supplies = false;
  for (std::size_t player = 0; player < problem.rules.game.players(); ++player) {
    finder.try_without_largest_take(player);
    has_supplies = has_supplies || problem.rules.game.moves(player).has_supplies();
  }
  if (has_supplies) finder.try_wrong_supplies();
  return finder.piles;
}

}  // namespace stones::app
