#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <vector>

#include "engines/windows/spread_kernel.hpp"
#include "rules/power_game.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Completes choices of large takes with small ones, for a whole stretch of totals at once.
///
/// A state is how many moves each team has made, and holds a bitset of the totals reached. Order
/// does not matter, so each state needs only one successor: a move by the team that owns the
/// earliest turn still unfilled. The states so form a tree, whose trunk is the plays of 1, 2, 3...
/// moves. Cost: states * small takes * bits / vector width.
class QuotaTree {
 public:
  /// Receives the totals that exactly `moves` moves reach, for rising `moves`.
  using Report = std::function<void(Count moves, const std::uint8_t* bits)>;

  /// A team's small powers are those up to exponent `small[team]`.
  QuotaTree(const PowerGame& game, const PerTeam<std::size_t>& small,
            std::pmr::memory_resource* memory);

  /// How many states plays of `moves` moves have, at most 2^64-1.
  [[nodiscard]] Count states_for(Count moves) const;

  /// Starts afresh, for plays of at most `moves` moves and totals below `bits`.
  void reset(Count moves, std::size_t bits);

  /// Records that large takes reach `total`, and leave each team `left` moves.
  template <class Counts>
  void add(const Counts& left, std::size_t total) {
    add_seed(code_.of(left, game_.teams.size()), total);
  }

  void complete(Meter& meter, const Report& report);

 private:
  struct Seed {
    std::uint32_t total;
    std::uint32_t previous;  // One more than its index; 0 ends the state's list.
  };

  void add_seed(std::size_t state, std::size_t total) {
    seeds_.push_back({static_cast<std::uint32_t>(total), newest_seed_[state]});
    newest_seed_[state] = static_cast<std::uint32_t>(seeds_.size());
  }

  /// The totals of the state made_, or null if they are so few that they stay seeds.
  std::uint8_t* gather(std::size_t state, Count moves, Meter& meter, const Report& report);
  void inherit_seeds(std::size_t state, std::size_t team);
  [[nodiscard]] bool has_more_seeds(std::size_t state, std::size_t limit) const;
  [[nodiscard]] Count turn_of(std::size_t team, Count move) const;
  std::uint8_t* borrow_bitset();
  std::uint8_t* start_of(std::pmr::vector<std::uint8_t>& bitset) const;

  const PowerGame& game_;
  PerTeam<std::size_t> small_;
  PerTeam<Shifts> shifts_;
  std::size_t padding_ = spread_stride;

  Count moves_ = 0;
  std::size_t bytes_ = 0;
  PerTeam<Count> made_{};
  TurnsCode code_;
  std::pmr::vector<std::uint32_t> newest_seed_;
  std::pmr::vector<Seed> seeds_;
  std::pmr::vector<std::pmr::vector<std::uint8_t>> bitsets_;
  std::vector<std::uint8_t*> idle_bitsets_;
};

}  // namespace stones::detail
