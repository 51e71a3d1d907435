#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/list_cells.hpp"
#include "input/table_cells.hpp"
#include "settings/amounts.hpp"

namespace stones::app {

/// The bounds of a test. The defaults allow anything.
struct TestLimits {
  static constexpr Count contest_cases = 20;
  static constexpr Pile contest_pile = 10000;

  Count min_cases = 0;
  Count max_cases = ~Count{0};
  Pile min_pile = 0;
  Pile max_pile = ~Pile{0};
};

struct Layout {
  enum class Kind {
    list,      ///< Piles, and no table.
    moves,     ///< The same, but a comma always separates, and ":N" gives a supply.
    argument,  ///< One word of the command line: no titles, and no lines in messages.
    test,      ///< A count T, then T piles.
  };

  Kind kind = Kind::list;
  TestLimits limits{};
  bool strict = false;  ///< On each line plain digits, without a leading zero, and LF.
  bool typed = false;   ///< The test comes from a terminal, and so ends with its last pile.
  bool single = false;  ///< The test is one pile, with no count.
  std::optional<Column> column{};
  Amounts amounts{};
};

/// Reads a file of numbers as people save them, in constant memory: rows, then cells, then numbers.
/// Whatever has two meanings is refused with an InputError.
class PileReader {
 public:
  struct Move {
    Decimal take;
    std::optional<Count> supply;
  };

  /// Reads a test's count.
  PileReader(Source bytes, Note note, const Layout& layout = {});
  PileReader(const PileReader&) = delete;
  PileReader& operator=(const PileReader&) = delete;

  [[nodiscard]] Count cases() const { return cases_; }
  [[nodiscard]] bool is_table() const { return table_.has_value(); }

  std::optional<Pile> next();

  /// For a file of moves, whose unit is not yet known.
  std::optional<Move> next_move();

  /// Appends the next pile, and those after it that need no waiting, until there are `size`.
  /// Returns false at the end.
  bool read(std::vector<Pile>& piles, std::size_t size);

  /// The start of a message about the last number: "FILE, line N: ".
  [[nodiscard]] std::string where() const { return rows_.where(); }

 private:
  bool next_entry();
  std::optional<Pile> next_number();
  std::optional<Pile> next_of_test();

  template <class Parse>
  auto parse_entry(const Parse& parse);

  Layout layout_;
  RowReader rows_;
  Note note_;
  std::optional<TableCells> table_;
  std::optional<ListCells> list_;
  Entry entry_;
  bool has_noted_rounding_ = false;
  Count cases_ = 0;
  Count read_ = 0;
};

}  // namespace stones::app
