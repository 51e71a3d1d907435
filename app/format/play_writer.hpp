#pragma once

#include "format/row_writer.hpp"
#include "settings/rules.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// A longer play is only ever shown as a tally.
inline constexpr Count most_listed_moves = 1'000'000;

/// Throws Failure if the play is too long to list.
void require_listable(const Play& play, const Amounts& amounts = {});

/// Visits the play as a tally, or move by move.
void for_each_line(const Play& play, bool is_tally, const Visitor<const Play::Run&>& visit);

/// Writes what `path` shows: plays, move by move or as tallies, or first moves.
class PlayWriter {
 public:
  struct Style {
    Format format;
    bool is_tally;
    bool has_several_plays;  ///< For one pile.
    bool has_several_piles;
    Side side;
  };

  PlayWriter(Output& output, const Rules& rules, const Style& style)
      : output_(output), rules_(rules), style_(style) {}

  /// What follows is about this pile.
  void begin(Amount pile);

  void write(const Play& play, bool is_stuck = false);

  /// Writes the step of the recurrence for a total that needs so many moves: each first take, what
  /// it leaves, the fewest moves from there, and whether it is best.
  void write_openings(Solver& solver, const Row& row);

  /// How many plays the pile has had.
  [[nodiscard]] Count written() const { return written_; }

 private:
  void write_text(const Play& play, bool is_stuck);
  void write_rows(const Play& play, bool is_stuck);

  /// Starts a play's text, up to its total.
  void write_heading(Amount total);

  /// Starts a list of rows with these keys, for a total and its answer. Returns the cells that
  /// stand before those in each row.
  std::vector<Cell> open_list(RowWriter::Keys keys, Amount total,
                              const RowWriter::Head::value_type& answer, std::string_view name);

  [[nodiscard]] RowWriter::Head::value_type named(Answer answer) const {
    return {rules_.answer_name(), Digits{spell_answer(answer, style_.format, rules_)}};
  }

  [[nodiscard]] Cell amount(Amount units) const { return Digits{rules_.amounts.spell(units)}; }

  Output& output_;
  const Rules& rules_;
  Style style_;
  Amount pile_ = 0;
  Count written_ = 0;
  bool has_text_ = false;
  std::optional<RowWriter> rows_;
};

}  // namespace stones::app
