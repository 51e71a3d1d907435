#pragma once

#include <deque>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "input/column_filter.hpp"
#include "input/tokenizer.hpp"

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
};

/// Reads a file of numbers as people save them, in constant memory. Leading titles are skipped,
/// and whatever has two meanings is refused with an InputError.
class PileReader {
 public:
  /// Reads a test's count.
  PileReader(Source bytes, Note note, const Layout& layout = {});

  [[nodiscard]] Count cases() const { return cases_; }

  std::optional<Pile> next();

  /// The supply written after the move that next() gave last, if any.
  [[nodiscard]] std::optional<Count> supply() const { return supply_; }

  /// Appends the next pile, and those after it that need no waiting, until there are `size`.
  /// Returns false at the end.
  bool read(std::vector<Pile>& piles, std::size_t size);

  /// The start of a message about the last number: "FILE, line N: ".
  [[nodiscard]] std::string where() const { return tokens_.where(); }

 private:
  struct Held {
    Pile number;
    std::optional<Count> supply;
  };

  /// A line's shape, which tells a table from a list.
  struct Row {
    Count cells = 0;
    Count filled = 0;
  };

  std::optional<Pile> next_of_test();
  std::optional<Pile> next_of_list();
  bool hold_number();
  std::optional<Pile> next_number();
  Pile take_spelled_number();
  void skip_titles();
  void check_line();
  void refuse_if_table(Row above, Row below);

  Layout layout_;
  Tokenizer tokens_;
  Note note_;
  bool expects_titles_;
  bool noted_rounding_ = false;
  bool noted_splitting_ = false;
  Count checked_line_ = 0;
  std::string doubt_;  // About the first line, if it may be one number.
  std::optional<Count> supply_;

  Count cases_ = 0;
  Count read_ = 0;

  // A list's first two lines are held back, until it is known not to be a table.
  bool may_be_table_;
  Row title_;
  Row first_row_;
  Count numbers_in_line_ = 0;
  bool is_table_ = false;
  std::deque<Held> held_;
  std::exception_ptr error_;  // Waits until the numbers before it have been handed out.
};

}  // namespace stones::app
