// Counts one player's ways to pay a pile of any size, by a digit of the pile at a time.
// Source: Bostan and Mori, "A simple and fast algorithm for computing the N-th term of a linearly
// recurrent sequence" (2021).
// The generating function is P(x) / Q(x). Multiplying both by Q(-x) leaves only even powers below,
// so half of the terms above can go. Cost: the digits of the pile * the coins * their sum.
#include <algorithm>
#include <bit>
#include <numeric>

#include "counts/count_method.hpp"

namespace stones::detail {
namespace {

/// Up to this ratio of one coin to the last, writing a series out beats halving for each term.
constexpr Pile largest_expanded_base = 256;

using Price = CountMethod::Price;

/// Ascending, if the task is all the unordered plays of one player with few takes and no supplies.
std::optional<std::vector<Pile>> coins_of(const CountTask& task) {
  constexpr std::size_t most_halved_coins = 1 << 14;  // Far more than it can count within a minute.
  if (task.players() > 1 || !task.wants_all() || task.ordered || task.has_supplies()) {
    return std::nullopt;
  }
  auto coins = list_takes(task.context.game.moves(0), most_halved_coins, task.last());
  if (coins) std::reverse(coins->begin(), coins->end());
  return coins;
}

/// For coins that each divide the next, from 1, however large they are. Say that the m smallest
/// have become ones, and the next is b. Then only the terms of the series whose exponent is the
/// pile's modulo b matter. They are again a series of fewer than m terms over (1 - x)^m, which its
/// first m coefficients fix, and in which b has become a 1 too.
CountCells count_chain(const Arithmetic& arithmetic, std::span<const Pile> coins, Pile pile) {
  CountCells series = CountCells::of(arithmetic, 1);
  std::vector<Pile> ones{1};
  for (; ones.size() < coins.size() && coins[ones.size()] / coins[ones.size() - 1] <= pile;
       ones.push_back(1)) {
    const Pile base = coins[ones.size()] / coins[ones.size() - 1];
    const std::size_t terms = std::min<Pile>(ones.size(), pile / base + 1);
    CountCells next(arithmetic, terms);
    if (base <= largest_expanded_base) {
      CountCells expanded = series.sample(0, 1, series.size(), base * terms);
      for (std::size_t done = 0; done < ones.size(); ++done) {
        expanded.divide_by_one_minus(1, expanded.size());
      }
      next = expanded.sample(pile % base, base, expanded.size(), terms);
    }
    for (std::size_t at = 0; base > largest_expanded_base && at < terms; ++at) {
      CountCells term = coefficient(series.sample(0, 1, series.size(), series.size()), ones,
                                    pile % base + at * base);
      next.add(at, term, 0, 1);
    }
    // Each difference is a series with no negative term, over a lower power of 1 - x.
    for (std::size_t done = 0; done < ones.size(); ++done) next.subtract(1, 0, terms - 1);
    series = std::move(next);
    pile /= base;
  }
  return coefficient(std::move(series), ones, pile);
}

}  // namespace

/// Multiplying above and below by 1 + x^c for each odd coin leaves only even powers below. So only
/// the terms above with the pile's parity matter, and all exponents can be halved. The series never
/// outgrows the sum of the coins.
CountCells coefficient(CountCells series, std::vector<Pile> coins, Pile pile) {
  for (; pile > 0; pile /= 2) {
    std::erase_if(coins, [pile](Pile coin) { return coin > pile; });
    Wide terms = series.size();
    for (const Pile coin : coins) terms += coin % 2 == 1 ? coin : 0;
    std::size_t used = std::min<Pile>(series.size(), clamp_to_u64(Wide{pile} + 1));
    CountCells product = series.sample(0, 1, used, clamp_to_u64(std::min(terms, Wide{pile} + 1)));
    std::size_t doublings = 0;
    for (Pile& coin : coins) {
      if (coin % 2 == 0) {
        coin /= 2;
        continue;
      }
      used = std::min<Pile>(used + coin, product.size());
      product.add(coin, product, 0, used - coin, CountCells::Order::falling);
      if (++doublings % 32 == 0) product.make_room();
    }
    series = product.sample(pile % 2, 2, used, used / 2 + 1);
    series.make_room();
  }
  return series.sample(0, 1, 1, 1);
}

const CountMethod by_halving{
    "count by halving",
    [](const CountTask& task) -> std::optional<Price> {
      const auto coins = coins_of(task);
      if (!coins) return std::nullopt;
      const double sum = std::accumulate(coins->begin(), coins->end(), 64.0);
      const auto passes = static_cast<double>(
          task.piles.size() * static_cast<std::size_t>(std::bit_width(task.last())));
      return Price{passes * sum * (static_cast<double>(coins->size()) / 8 + 3), 4 * sum};
    },
    [](const CountTask& task) {
      const std::vector<Pile> coins = coins_of(task).value_or(std::vector<Pile>{});
      return count_each(task, [&](Match match) {
        return coefficient(CountCells::of(task.arithmetic, 1), coins, match.pile);
      });
    }};

const CountMethod by_chain{
    "count by chain",
    [](const CountTask& task) -> std::optional<Price> {
      const auto coins = coins_of(task);
      const auto breaks = [](Pile coin, Pile next) { return next % coin != 0; };
      if (!coins || coins->empty() || coins->front() != 1 ||
          std::adjacent_find(coins->begin(), coins->end(), breaks) != coins->end()) {
        return std::nullopt;
      }
      const auto size = static_cast<double>(coins->size());
      return Price{static_cast<double>(task.piles.size()) * 250 * size * size,
                   size * largest_expanded_base, 0.02};
    },
    [](const CountTask& task) {
      const std::vector<Pile> coins = coins_of(task).value_or(std::vector<Pile>{});
      return count_each(
          task, [&](Match match) { return count_chain(task.arithmetic, coins, match.pile); });
    }};

}  // namespace stones::detail
