#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "stones/types.hpp"
#include "stones/visitor.hpp"

namespace stones {

namespace detail {
class Tallies;
}

/// One turn of a play.
struct Move {
  std::size_t player = 0;
  Pile take = 0;
  Pile left = 0;  ///< The pile after this move.
};

/// An amount, and how many times one player takes it.
struct TakeRun {
  Pile take = 0;
  Count times = 0;
};

/// A way to empty a pile. Its size grows with the number of distinct takes, not of moves.
class Play {
 public:
  [[nodiscard]] Pile pile() const noexcept { return pile_; }
  [[nodiscard]] Count moves() const noexcept { return moves_; }
  [[nodiscard]] std::size_t players() const noexcept { return tallies_.size(); }

  /// What `player` takes, largest first, which is also the order of play.
  /// Throws InputError unless the game has that player. Cost: constant.
  [[nodiscard]] std::span<const TakeRun> tally(std::size_t player) const;

  /// Calls `visit` for each move, in order. Cost: O(moves()), which may be 2^64-1.
  void for_each_move(const Visitor<const Move&>& visit) const;

 private:
  friend class detail::Tallies;

  Play(Pile pile, Count moves, std::vector<std::vector<TakeRun>> tallies)
      : pile_(pile), moves_(moves), tallies_(std::move(tallies)) {}

  Pile pile_;
  Count moves_;
  std::vector<std::vector<TakeRun>> tallies_;
};

}  // namespace stones
