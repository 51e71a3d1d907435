// Serves one set that has 1, for the piles below the first where greedy is not best. Fibonacci
// numbers, factorials and most real coins have no such pile.
// Cost: coins^2 greedy plays once, and then one for each pile. Source: Pearson, "A polynomial-time
// algorithm for the change-making problem" (2005).
#include "engines/coins/canonical.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <vector>

#include "rules/greedy.hpp"
#include "rules/terms.hpp"

namespace stones::detail {
namespace {

/// Pearson's test then takes a few seconds at most.
constexpr std::size_t most_coins_tested = 5000;

bool is_coin_system(const GameContext& context) {
  return context.is_one_set() && !context.supplies.may_bind(max_u64) &&
         context.game.moves(0).contains(1);
}

class Canonical final : public TableEngine {
 public:
  explicit Canonical(GameContext& context)
      : context_(context), coins_(estimate_count(context.game.moves(0), max_u64)) {}

  std::optional<Steps> price(const Request& request) override {
    constexpr Steps steps_per_greedy_play = 3;  // An estimate, for a set of a few dozen coins.
    // Many small piles are better served by a table, which greedy would keep from being built.
    if (!request.is_plain() || request.pile < greedy_from || coins_ > most_coins_tested) {
      return std::nullopt;
    }
    if (context_.greedy_failure) {
      return serves(request.pile) ? std::optional(steps_per_greedy_play) : std::nullopt;
    }
    return static_cast<Steps>(steps_per_greedy_play + coins_ * coins_ * coins_);
  }

  Outcome answer(const Request& request, Steps /*allowance*/, Meter& meter) override {
    // With no verdict on the set, it serves no pile.
    if (!first_greedy_failure(context_, meter)) coins_ = most_coins_tested + 1;
    if (!serves(request.pile)) return Outcome::undecided();
    return Outcome::of(count_greedy_moves(context_.game, request.pile, meter));
  }

 private:
  [[nodiscard]] bool serves(Pile pile) const {
    return context_.greedy_failure == 0 || context_.greedy_failure > pile;
  }

  GameContext& context_;
  double coins_;
};

/// The smallest counterexample's best play is greedy's for one less than some coin, cut short, with
/// its last count raised by one.
std::optional<Wide> run_pearsons_test(const MoveSet& set, Meter& meter) {
  if (const Span* const span = span_at(set, 1);
      span != nullptr && set.largest_up_to(max_u64) <= span->high) {
    return 0;
  }
  const auto listed = list_takes(set, most_coins_tested);
  if (!listed) return std::nullopt;
  const std::vector<Pile>& coins = *listed;
  assert(coins.back() == 1);  // Greedy never gets stuck.
  const auto greedy_exceeds = [&](Wide total, Count moves) {
    // A candidate is below twice the largest coin, so one move brings it within 64 bits.
    Count made = total > max_u64 ? 1 : 0;
    auto rest = static_cast<Pile>(total - Wide{made} * coins[0]);
    for (auto coin = coins.begin(); rest > 0 && made <= moves; rest %= *coin) {
      coin = std::lower_bound(coin, coins.end(), rest, std::greater{});
      made += rest / *coin;
      meter.tick(8);
    }
    return made > moves;
  };
  Wide first = 0;
  for (std::size_t above = coins.size() - 1; above-- > 0 && (first == 0 || coins[above] < first);) {
    Pile rest = coins[above] - 1;
    Count moves = 0;
    for (std::size_t last = above + 1; last < coins.size(); ++last) {
      moves += rest / coins[last];
      rest %= coins[last];
      const Wide total = Wide{coins[above] - 1 - rest} + coins[last];
      if ((first == 0 || total < first) && greedy_exceeds(total, moves + 1)) first = total;
    }
  }
  return first;
}

}  // namespace

std::optional<Wide> first_greedy_failure(GameContext& context, Meter& meter) {
  if (!context.greedy_failure && is_coin_system(context)) {
    context.greedy_failure = run_pearsons_test(context.game.moves(0), meter);
  }
  return context.greedy_failure;
}

std::unique_ptr<Engine> make_canonical(GameContext& context) {
  return is_coin_system(context) ? std::make_unique<Canonical>(context) : nullptr;
}

}  // namespace stones::detail
