#pragma once

#include <algorithm>
#include <cstddef>

#include "arithmetic.hpp"
#include "engines/table/chunk_filler.hpp"
#include "rules/turns.hpp"

namespace stones::detail {

/// Proves that a table repeats. Let S be the sum of the P players' largest takes, or for the
/// longest plays of their smallest. Once f(n) = f(n - S) + P holds for every player over a stretch
/// as long as the largest take, the recurrence carries it on for ever. Impossible equals
/// impossible.
class Period {
 public:
  Period(const Game& game, CellScale scale) : players_(game.players()) {
    Wide sum = 0;
    for (std::size_t player = 0; player < players_; ++player) {
      const Pile largest = game.moves(player).largest_up_to(max_u64).value_or(0);
      sum += scale.counts_down ? smallest_from(game.moves(player), 1).value_or(0) : largest;
      largest_take_ = std::max(largest_take_, largest);
    }
    length_ = std::max<Pile>(clamp_to_u64(sum), 1);
    holds_from_ = length_;
  }

  /// S, or 2^64-1 if it is larger.
  [[nodiscard]] Pile length() const { return length_; }

  /// How far back the recurrence and the proof look.
  [[nodiscard]] Pile history() const { return std::max(length_, largest_take_); }

  /// No proof comes before this pile.
  [[nodiscard]] Pile earliest_proof() const { return clamp_to_u64(Wide{length_} + largest_take_); }

  [[nodiscard]] bool proved() const { return proved_; }

  /// Takes in each chunk of the table, in order. The S cells before it must be stored.
  template <class Cell>
  void observe(const Chunk<Cell>& chunk) {
    const Pile end = chunk.first + chunk.size;
    if (largest_take_ >> 48 != 0) return;  // No table gets that far.
    for (std::size_t player = 0; player < players_; ++player) {
      for (Pile pile = end; pile > std::max(chunk.first, holds_from_); --pile) {
        const Cell* const cell = chunk.cells[player] + (pile - 1 - chunk.first);
        if (!follows(*(cell - length_), *cell, chunk.scale)) holds_from_ = pile;
      }
    }
    proved_ = end >= holds_from_ && end - holds_from_ >= largest_take_;
  }

 private:
  template <class Cell>
  [[nodiscard]] bool follows(Cell earlier, Cell later, CellScale scale) const {
    if (std::max(earlier, later) == impossible_cell<Cell>) return earlier == later;
    return Count{scale.moves_of(earlier)} + players_ == scale.moves_of(later);
  }

  std::size_t players_;
  Pile largest_take_ = 0;
  Pile length_;
  Pile holds_from_;
  bool proved_ = false;
};

}  // namespace stones::detail
