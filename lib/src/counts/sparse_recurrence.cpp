#include "counts/sparse_recurrence.hpp"

#include <algorithm>
#include <memory_resource>
#include <tuple>
#include <vector>

#include "rules/terms.hpp"
#include "rules/turns.hpp"

namespace stones::detail {
namespace {

/// More would take hundreds of megabytes.
constexpr std::size_t most_counted_states = 1 << 22;

struct State {
  Pile rest;
  std::uint64_t turns;  // Each player's turns left, in mixed radix.
  std::size_t ways;     // The cell that has its count.
};

using States = std::pmr::vector<State>;

class StateCounter {
 public:
  StateCounter(const Game& game, Pile pile, std::optional<Count> moves)
      : game_(game),
        counts_turns_(moves.has_value()),
        turns_(share_turns(moves.value_or(0), 0, game.players())),
        largest_(largest_takes(game, pile)),
        // NOLINTNEXTLINE(clang-analyzer-optin.cplusplus.UninitializedObject): all four are set
        code_(turns_, game.players()) {
    for (std::size_t player = 0; player < game.players(); ++player) {
      for_each_take(game.moves(player), pile, [&](Pile take) {
        undecided_ += stock_of(player, take, pile);
        return true;
      });
    }
  }

  std::optional<CountCells> count(Pile pile, const Arithmetic& arithmetic) {
    if (code_.size == max_u64) return std::nullopt;
    MemoryBudget& budget = arithmetic.budget;
    Meter& meter = arithmetic.meter;
    States states({{pile, code_.size - 1, 0}}, &budget);
    CountCells ways = CountCells::of(arithmetic, 1);
    while (true) {
      const auto player = static_cast<std::size_t>(
          std::max_element(largest_.begin(), largest_.end()) - largest_.begin());
      const Pile take = largest_[player];
      if (take == 0) break;
      largest_[player] = game_.moves(player).largest_up_to(take - 1).value_or(0);
      undecided_ -= stock_of(player, take, pile);
      States next(&budget);
      for (const State& state : states) {
        spend(state, player, take, next, meter);
        if (next.size() > most_counted_states) return std::nullopt;
      }
      const auto key = [](const State& state) { return std::tie(state.rest, state.turns); };
      std::sort(next.begin(), next.end(),
                [&](const State& a, const State& b) { return key(a) < key(b); });
      states.clear();
      CountCells sums(arithmetic, next.size());
      for (const State& state : next) {
        if (states.empty() || key(states.back()) != key(state)) {
          states.push_back({state.rest, state.turns, states.size()});
        }
        sums.add(states.back().ways, ways, state.ways, 1);
      }
      ways = sums.sample(0, 1, states.size(), states.size());
      ways.make_room();
    }
    const bool has_play = !states.empty() && states[0].rest == 0 && states[0].turns == 0;
    return ways.sample(0, 1, has_play ? 1 : 0, 1);
  }

 private:
  /// Lets `player` make `take` any number of times that leaves a rest which smaller takes cover.
  void spend(const State& state, std::size_t player, Pile take, States& next, Meter& meter) const {
    Wide others = 0;
    for (std::size_t other = 0; other < game_.players(); ++other) {
      if (other != player) others += Wide{turns_left(state, other)} * largest_[other];
    }
    const Count left = counts_turns_ ? turns_left(state, player) : unlimited;
    for (Count times = std::min({left, state.rest / take, supply_of(game_.moves(player), take)});;
         --times) {
      const Pile rest = state.rest - times * take;
      meter.tick(16);
      if (rest > std::min(undecided_, others + Wide{left - times} * largest_[player]) ||
          next.size() > most_counted_states) {
        return;
      }
      next.push_back(
          {rest, counts_turns_ ? state.turns - times * code_.weights[player] : 0, state.ways});
      if (times == 0) return;
    }
  }

  [[nodiscard]] Pile stock_of(std::size_t player, Pile take, Pile pile) const {
    return std::min(supply_of(game_.moves(player), take), pile / take) * take;
  }

  [[nodiscard]] Count turns_left(const State& state, std::size_t player) const {
    return state.turns / code_.weights[player] % (turns_[player] + 1);
  }

  const Game& game_;
  bool counts_turns_;
  PerPlayer<Count> turns_;
  PerPlayer<Pile> largest_;  // Each player's largest take that is still to be decided.
  TurnsCode code_;
  Wide undecided_ = 0;  // The most that all those takes add up to.
};

}  // namespace

std::optional<CountCells> count_by_states(const Game& game, Pile pile, std::optional<Count> moves,
                                          const Arithmetic& arithmetic) {
  for (std::size_t player = 0; player < game.players(); ++player) {
    if (estimate_count(game.moves(player), pile) > most_counted_takes) return std::nullopt;
  }
  std::optional<CountCells> count;
  fits_in_memory([&] {
    if (auto counted = StateCounter(game, pile, moves).count(pile, arithmetic)) {
      count.emplace(std::move(*counted));
    }
  });
  return count;
}

}  // namespace stones::detail
