#pragma once

#include <cstddef>
#include <vector>

#include "stones/move_set.hpp"
#include "stones/types.hpp"

namespace stones {

/// The rules. Players, numbered from 0, move in turn, and nobody passes. A move takes an amount
/// from the mover's set, at most what is left. Every function costs O(players).
class Game {
 public:
  static constexpr std::size_t max_players = 16;

  /// The contest's game: powers of 2, then powers of 3.
  Game();

  /// One player for each set, in turn order. Throws InputError unless there are 1 to 16, with the
  /// same decimals. Several players can have no 0, signs, costs, labels or repeats that are apart.
  explicit Game(std::vector<MoveSet> players);

  /// One player for each set, as MoveSet::parse() reads it. They settle their decimals together.
  [[nodiscard]] static Game parse(const std::vector<std::string>& sets,
                                  const MoveSet::Notation& notation = {});

  /// One player for each base, who takes its powers.
  /// Throws InputError unless there are 1 to 16 bases, each 2 or more.
  [[nodiscard]] static Game from_bases(const std::vector<Pile>& bases);

  /// This game without its moves above `max_take`. If a player is left with none, no play gets
  /// past that player's turn. Throws InputError if `max_take` is 0.
  [[nodiscard]] Game with_max_take(Pile max_take) const;

  /// This game with the turn order rotated so that `player` is player 0.
  /// Throws InputError unless player < players().
  [[nodiscard]] Game starting_with(std::size_t player) const;

  [[nodiscard]] std::size_t players() const noexcept { return sets_.size(); }

  /// What `player` may take. Throws InputError unless player < players().
  [[nodiscard]] const MoveSet& moves(std::size_t player) const;

 private:
  std::vector<MoveSet> sets_;
};

}  // namespace stones
