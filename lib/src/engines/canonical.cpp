// Serves one set that has 1, for the piles below the first where greedy is not best. Fibonacci
// numbers, factorials and most real coins have no such pile.
// Cost: coins^2 greedy plays once, and then one for each pile. Source: Pearson, "A polynomial-time
// algorithm for the change-making problem" (2005).
#include "engines/canonical.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "plays/greedy.hpp"
#include "rules/terms.hpp"

namespace stones::detail {
namespace {

bool is_coin_system(const Workshop& shop) {
  return shop.is_one_set() && !shop.supplies.may_bind(max_u64) && shop.game.moves(0).contains(1);
}

class Canonical final : public Engine {
 public:
  explicit Canonical(const Workshop& shop)
      : shop_(shop), coins_(estimate_count(shop.game.moves(0), max_u64)) {}

  std::optional<Steps> price(const Question& question) override {
    if (!question.is_plain() || question.pile < tuning::greedy_from ||
        coins_ > tuning::most_coins_tested) {
      return std::nullopt;
    }
    // A table that is built at once goes first, since looking a pile up is quicker still.
    if (!last_served_) {
      return tuning::starting_credit + static_cast<Steps>(coins_ * coins_ * coins_);
    }
    return question.pile <= *last_served_ ? std::optional<Steps>(1) : std::nullopt;
  }

  std::optional<Answer> answer(Question& question, Meter& meter) override {
    if (!last_served_) {
      const Wide failure = first_greedy_failure(shop_, meter).value_or(1);
      last_served_ = failure == 0 ? max_u64 : clamp_to_u64(failure - 1);
    }
    if (question.pile > *last_served_) return std::nullopt;
    return count_greedy_moves(shop_.game, question.pile, meter);
  }

 private:
  const Workshop& shop_;
  double coins_;
  std::optional<Pile> last_served_;  // Known once the set has been tested.
};

}  // namespace

/// The smallest counterexample's best play is greedy's for one less than some coin, cut short, with
/// its last count raised by one.
std::optional<Wide> first_greedy_failure(const Workshop& shop, Meter& meter) {
  const MoveSet& set = shop.game.moves(0);
  if (!is_coin_system(shop)) return std::nullopt;
  if (const Span* const span = span_at(set, 1);
      span != nullptr && set.largest_up_to(max_u64) <= span->high) {
    return 0;
  }
  const auto listed = list_takes(set, tuning::most_coins_tested);
  if (!listed) return std::nullopt;
  const std::vector<Pile>& coins = *listed;
  const auto greedy_exceeds = [&](Wide total, Count moves) {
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

std::unique_ptr<Engine> make_canonical(Workshop& shop) {
  return is_coin_system(shop) ? std::make_unique<Canonical>(shop) : nullptr;
}

}  // namespace stones::detail
