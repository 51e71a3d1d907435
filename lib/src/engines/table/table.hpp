#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engines/table/columns.hpp"
#include "engines/table/period.hpp"
#include "engines/table/player_takes.hpp"
#include "rules/turns.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"
#include "stones/block.hpp"

namespace stones::detail {

/// The textbook table, vectorised, for any move sets. It fills on demand, in cells as narrow as
/// the counts allow. With finite sets it keeps only the cells that it still needs once memory is
/// full, and stops when the period is proved; from then on it knows every larger pile.
/// Cost: piles * takes / vector lanes.
class Table {
 public:
  /// `game` must outlive the table, whose cells take at most `max_bytes`.
  Table(const Game& game, CellScale scale, MemoryBudget& budget, std::uint64_t max_bytes);

  /// It holds the cells from begin() to before end().
  [[nodiscard]] Pile begin() const { return contents_ ? contents_->columns.begin() : 0; }
  [[nodiscard]] Pile end() const { return contents_ ? contents_->columns.end() : 0; }

  [[nodiscard]] bool knows(Pile pile) const {
    return contents_ && pile >= contents_->columns.begin() &&
           (pile < contents_->columns.end() || contents_->period.proved());
  }

  [[nodiscard, gnu::always_inline]] Answer at(Position position) const {
    assert(knows(position.pile));
    const Columns& columns = contents_->columns;
    Count rounds = 0;
    if (position.pile >= columns.end()) {
      rounds = (position.pile - columns.end()) / unproved_.length() + 1;
      position.pile -= rounds * unproved_.length();
    }
    // An optional that comes back from a call goes through memory, which would double the cost.
    const Count moves = with_cell_type(width_, [&]<class Cell>(Cell) -> Count {
      const Cell cell = *columns.cell<Cell>(position.mover, position.pile);
      return cell == impossible_cell<Cell> ? max_u64 : scale_.moves_of(cell);
    });
    if (moves == max_u64) return std::nullopt;
    return moves + rounds * game_.players();  // A real play's length, so at most the pile.
  }

  /// Visits the leading piles that it knows, if they are at most `last`; returns how many.
  std::size_t recall(std::span<const Pile> piles, Pile last,
                     const std::function<void(Pile, Answer)>& visit) const;

  /// Visits one block that starts at `start` and ends by `last`; returns its last pile.
  Pile visit_from(Position start, Pile last, const std::function<void(const Block&)>& visit) const;

  /// Fills until it knows `pile`, and maybe as far as `wanted`. A stop loses nothing that it has.
  void advance_to(Pile pile, Pile wanted, Meter& meter);

  /// Gives back all its memory.
  void clear() { contents_.reset(); }

  /// The largest pile that fits in memory, as far as the cell width is known so far.
  [[nodiscard]] Pile reach() const;

  /// About how many Meter steps it takes to fill from 0 to `pile`.
  [[nodiscard]] double estimate_steps(Pile pile) const;

  /// No period is proved before this pile.
  [[nodiscard]] Pile earliest_period() const { return unproved_.earliest_proof(); }

 private:
  struct Contents {
    Columns columns;
    Period period;
    std::vector<PlayerTakes> takes;
  };

  void restart();
  [[nodiscard]] Pile smallest_round() const;
  [[nodiscard]] std::size_t capacity() const;
  [[nodiscard]] std::size_t largest_chunk() const;
  [[nodiscard]] bool fill(std::size_t size, Meter& meter);

  const Game& game_;
  CellScale scale_;
  MemoryBudget& budget_;
  std::uint64_t max_bytes_;
  Period unproved_;
  std::size_t width_ = 1;
  std::optional<Contents> contents_;
};

}  // namespace stones::detail
