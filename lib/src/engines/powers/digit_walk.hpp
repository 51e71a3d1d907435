#pragma once

#include <array>
#include <functional>
#include <memory>
#include <memory_resource>
#include <vector>

#include "engines/common/coarse_table.hpp"
#include "rules/power_game.hpp"

namespace stones::detail {

/// The digit walk has a level for each unit of each digit, so a larger base misses the caches.
inline constexpr Pile largest_digit_base = 32;

/// The tuned walk for any small bases. X is a sum of exactly m powers of b if and only if
/// digitsum(X) <= m <= X and m = X (mod b - 1), so it lists only the digits of each team's total,
/// from the largest power down, within each team's quota. Nodes advance in batches, one move at a
/// time, so the inner loops have no branch to mispredict, and the filter's cells are fetched ahead.
/// Cost: about 10 ns a node; they grow threefold with each move.
class DigitWalk {
 public:
  static constexpr std::size_t most_teams = 8;  // Each has a bit in a byte.
  using MovesLeft = std::array<std::uint8_t, most_teams>;

  /// A choice of digits: what it leaves of the pile, and of each team's quota.
  struct Choice {
    Pile rest;
    MovesLeft left;
    unsigned has_large;  ///< A bit for each team whose total is surely above its quota.
  };
  using Visit = std::function<bool(const Choice&)>;

  /// It lists each team's digits from exponent `lowest[team]` up. Those below may be left to
  /// takes of its smaller powers, and besides, `slack` may be left. `game` must outlive the walk.
  DigitWalk(const PowerGame& game, const PerTeam<std::size_t>& lowest, Pile slack,
            MemoryBudget& budget);

  /// False if a base is large, a power up to the pile is forbidden, or the table would not fit.
  [[nodiscard]] bool serves(Pile pile, const PerTeam<Count>& quotas) const;

  /// A guess at what its table will cost for plays of about so many moves; 0 once it has one.
  [[nodiscard]] Steps price(Count moves) const;

  /// Visits choices until `visit` returns true; returns whether it did.
  bool run(Pile pile, const PerTeam<Count>& quotas, const CoarseTable& filter, unsigned threads,
           Meter& meter, const Visit& visit);

 private:
  /// `state` holds, from the low end: the code of the moves left, the level, and Choice::has_large.
  struct Node {
    Pile rest;
    std::uint64_t state;

    [[nodiscard]] std::size_t code() const { return state & 0xFFFFFFFF; }
    [[nodiscard]] std::size_t level() const { return state >> 32 & 0xFFFF; }
  };

  /// One unit of one digit, and what it does to a node's state.
  struct Level {
    Pile power;
    std::uint64_t taking;
    std::uint64_t marking;
    std::uint32_t to_next_digit;
    std::uint32_t team_bit;
  };

  struct Run;

  static constexpr std::size_t node_batch = 256;
  using Nodes = std::array<Node, 2 * node_batch>;

  /// Numbers an amount by its four leading bits.
  static std::size_t magnitude(Pile amount) {
    const auto dropped = static_cast<unsigned>(60 - __builtin_clzll(amount | 8));
    return std::size_t{8} * dropped + (amount >> dropped);
  }

  [[nodiscard]] PerTeam<Count> widened(const PerTeam<Count>& quotas) const;
  void build_tables(const PerTeam<Count>& quotas);

  const PowerGame& game_;
  PerTeam<std::size_t> lowest_;
  Pile slack_;
  std::vector<Level> levels_;  // Ends with a power of 0. Empty if the game does not suit.
  std::array<std::uint16_t, std::size_t{8} * 62>
      first_level_{};  // By magnitude; none before it can fit.

  PerTeam<Count> most_left_{};
  TurnsCode code_;
  std::pmr::vector<Pile> reach_;  // By code and level: the most that can still be taken or left.
  std::pmr::vector<std::uint8_t> teams_left_;      // By code: a bit for each team that has moves.
  std::pmr::vector<MovesLeft> moves_left_;         // By code.
  std::vector<std::unique_ptr<Nodes[]>> buffers_;  // By thread, and then by the moves left.
};

}  // namespace stones::detail
