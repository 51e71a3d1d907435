#pragma once

#include "format/row_writer.hpp"
#include "settings/rules.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// A longer play is only ever shown as a tally.
inline constexpr Count most_listed_moves = 1'000'000;

/// Throws Failure if the play is too long to list.
void require_listable(const Play& play, const Amounts& amounts = {});

/// Writes the step of the recurrence for a pile that needs `moves` moves: each first take, what it
/// leaves, the fewest moves from there, and whether it is best.
void write_openings(Output& output, const Rules& rules, Format format, Solver& solver, Pile pile,
                    Count moves);

/// Writes plays, move by move or as tallies.
class PlayWriter {
 public:
  /// `numbered` is for a series of plays.
  PlayWriter(Output& output, const Rules& rules, Format format, bool tally, bool numbered)
      : output_(output), rules_(rules), format_(format), tally_(tally), numbered_(numbered) {}

  /// `left` is what a play that got stuck leaves.
  void write(const Play& play, Pile left = 0);

  [[nodiscard]] Count written() const { return written_; }

 private:
  /// Calls visit(player, take, third), where the third is what is left, or how many times.
  template <class Visit>
  void for_each_row(const Play& play, bool tally, const Visit& visit) const;

  void write_text(const Play& play, Pile left);
  void write_rows(const Play& play, Pile left);

  Output& output_;
  const Rules& rules_;
  Format format_;
  bool tally_;
  bool numbered_;
  Count written_ = 0;
  std::optional<RowWriter> rows_;
};

}  // namespace stones::app
