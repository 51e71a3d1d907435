#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engines/search.hpp"
#include "engines/state_cache.hpp"
#include "engines/sum_filter.hpp"

namespace stones::detail {

/// The search for one set of a few hundred takes at most, such as a union of powers, Fibonacci
/// numbers and factorials. It descends the takes, bounds how often each occurs by an exchange
/// argument, and remembers what it has refuted. Since every bound but the first is finite, it also
/// proves a pile impossible. Cost: exponential in the digits of the pile, at worst.
class CoinSearch final : public Search {
 public:
  /// The takes, largest first, if all players have the same few.
  static std::optional<std::vector<Pile>> takes_of(const Game& game);

  CoinSearch(const std::vector<Pile>& takes, CacheAllowance allowance);

 private:
  struct Level {
    Pile take;
    Count most;     // How often it occurs in the lexicographically greatest best play.
    Pile capacity;  // The most that this take and all below it then add up to.
    Pile divisor;   // What they all are multiples of.
  };

  Answer lower_bound(const Question& question, Meter& meter) override;
  Finding find(const Question& question, Count ceiling, Meter& meter) override;

  /// Each returns the moves left over, if at most `budget` take `rest` from `level` down.
  std::optional<Count> descend(const Level* level, Pile rest, Count budget, Meter& meter);
  std::optional<Count> branch(const Level* level, Pile rest, Count budget, Meter& meter);
  bool can_cover(const Level& level, Pile rest, Count budget);

  std::vector<Level> levels_;  // Ends with a take of 0.
  SumFilter filter_;
  StateCache refuted_;  // The largest budget known to fail; 2^64-1 if all do.
  std::uint64_t budget_cuts_ = 0;
  std::uint64_t last_steps_ = 0;
};

}  // namespace stones::detail
