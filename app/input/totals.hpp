#pragma once

#include <set>
#include <span>
#include <vector>

#include "arithmetic.hpp"
#include "input/line_reader.hpp"
#include "stones/number.hpp"

namespace stones::app {

/// Whether a cell is such as "Total", "Grand total:" or "Balance due".
bool says_only_total(std::string_view cell);

/// Tells a table's totals from its data, by what a row says and by what the rows above add up to.
/// Where the two disagree, it throws InputError. Each total gets a note.
class Totals {
 public:
  /// For each row in turn. `others` are its cells that are not empty, without its figures.
  bool is_total(const LineReader& row, std::span<const std::string_view> others, Decimal amount);

  /// Says that the latest row, which is data, is there so many times.
  void set_supply(Count supply);

  /// At the table's end: its first or its last row may be a total under any name.
  void finish(const LineReader& lines) const;

 private:
  /// In units of 10^-18, modulo 2^128.
  using Sum = detail::Wide;

  /// What the data above some row adds up to.
  struct Above {
    Sum amounts = 0;
    Sum stock = 0;  ///< With each amount as often as its supply.
    Count rows = 0;
  };

  /// Which run of rows, right above it, an amount is the sum of. The later is the better sign.
  enum class Fit { none, nearly, one_row, several_rows };

  /// A row of data, as finish() needs it.
  struct Kept {
    Count line = 0;
    Sum amount = 0;
    Count units = 0;
    bool has_name = false;
    bool says_total = false;
    bool must_not_be_last = false;  ///< "Total debits" or "Total Energies" may then be a total.
  };

  [[nodiscard]] Fit fit_of(Sum amount) const;
  void keep(const LineReader& row, std::span<const std::string_view> others, Kept kept);

  Above above_;
  std::vector<Above> starts_{{}};            // A run starts at the top, or below a total.
  std::optional<std::size_t> fewest_cells_;  // Of the other cells in a row of data.
  bool has_bare_total_ = false;
  std::set<std::string, std::less<>> names_of_data_;  // Those that say "total".
  struct {
    Count line = 0;
    Sum rest = 0;  // Its amount, less those below it.
  } group_;        // The latest row that fills its first cell.
  Kept first_;
  Kept last_;
};

}  // namespace stones::app
