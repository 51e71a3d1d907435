#include "engines/coin_search.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "arithmetic.hpp"
#include "rules/terms.hpp"

namespace stones::detail {
namespace {

/// More copies than this could be exchanged for a shorter play, or a greater one of equal length.
Count most_copies(const std::vector<Pile>& takes, Pile take) {
  Count most = max_u64;
  for (const Pile larger : takes) {
    if (larger == take) break;
    // larger/g copies are worth take/g copies of the larger take.
    most = std::min(most, larger / std::gcd(larger, take) - 1);
    // Two copies may be worth the larger take and a smaller one, as with Fibonacci numbers.
    const Pile gap = larger - take;
    if (gap < take && std::binary_search(takes.begin(), takes.end(), take - gap, std::greater{})) {
      return 1;
    }
  }
  return most;
}

}  // namespace

std::optional<std::vector<Pile>> CoinSearch::takes_of(const Game& game) {
  constexpr std::size_t most_takes = 512;
  auto takes = list_takes(game.moves(0), most_takes);
  for (std::size_t player = 1; takes && player < game.players(); ++player) {
    if (list_takes(game.moves(player), most_takes) != takes) return std::nullopt;
  }
  return takes;
}

CoinSearch::CoinSearch(const std::vector<Pile>& takes, CacheAllowance allowance)
    : levels_(takes.size() + 1),
      filter_(takes, 0, {allowance.budget, allowance.bytes / 2}),
      refuted_({allowance.budget, allowance.bytes / 2}) {
  for (std::size_t index = takes.size(); index-- > 0;) {
    const Pile take = takes[index];
    const Count most = most_copies(takes, take);
    const Level& below = levels_[index + 1];
    levels_[index] = {take, most, clamp_to_u64(Wide{most} * take + below.capacity),
                      std::gcd(take, below.divisor)};
  }
}

Answer CoinSearch::lower_bound(const Question& question, Meter& /*meter*/) {
  return divide_up(question.pile, std::max<Pile>(levels_[0].take, 1));
}

Search::Finding CoinSearch::find(const Question& question, Count ceiling, Meter& meter) {
  filter_.prepare(question.pile, last_steps_, meter);
  budget_cuts_ = 0;
  const std::uint64_t before = meter.steps();
  const std::optional<Count> spare = descend(levels_.data(), question.pile, ceiling, meter);
  last_steps_ = meter.steps() - before;
  if (spare) return {ceiling - *spare};
  return {std::nullopt, budget_cuts_ == 0};
}

std::optional<Count> CoinSearch::descend(const Level* level, Pile rest, Count budget,
                                         Meter& meter) {
  if (rest == 0) return budget;
  while (level->take > rest) ++level;
  if (!can_cover(*level, rest, budget)) return std::nullopt;

  const StateCache::Key key{rest, static_cast<std::uint64_t>(level - levels_.data())};
  const Count refuted = refuted_.recall(key);
  if (refuted >= budget) {
    budget_cuts_ += refuted == max_u64 ? 0 : 1;
    return std::nullopt;
  }
  const std::uint64_t cuts_before = budget_cuts_;
  const std::optional<Count> spare = branch(level, rest, budget, meter);
  if (!spare) refuted_.remember(key, budget_cuts_ == cuts_before ? max_u64 : budget);
  return spare;
}

std::optional<Count> CoinSearch::branch(const Level* level, Pile rest, Count budget, Meter& meter) {
  for (; can_cover(*level, rest, budget); ++level) {
    if (level->divisor > 1 && rest % level->divisor != 0) break;
    for (Count times = std::min(rest / level->take, level->most); times > 0; --times) {
      meter.tick(6);
      const Pile after = rest - times * level->take;
      // Taking it once less frees a move, but no smaller take makes up for it.
      if (!can_cover(level[1], after, budget - times)) return std::nullopt;
      if (!filter_.may_take(after, budget - times)) {
        ++budget_cuts_;
      } else if (const auto spare = descend(level + 1, after, budget - times, meter)) {
        return spare;
      }
    }
  }
  return std::nullopt;
}

bool CoinSearch::can_cover(const Level& level, Pile rest, Count budget) {
  if (rest > level.capacity) return false;
  const bool affordable = rest <= Wide{budget} * level.take;
  budget_cuts_ += affordable ? 0 : 1;
  return affordable;
}

std::unique_ptr<Engine> make_coin_search(Workshop& shop) {
  const auto takes = shop.powers ? std::nullopt : CoinSearch::takes_of(shop.game);
  return takes ? std::make_unique<CoinSearch>(*takes, shop.caches()) : nullptr;
}

}  // namespace stones::detail
