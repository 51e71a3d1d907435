#pragma once

#include <variant>

#include "input/list_reader.hpp"
#include "input/table_reader.hpp"
#include "input/totals.hpp"
#include "settings/spelling.hpp"
#include "stones/move_set.hpp"

namespace stones::app {

/// Reads the amounts of a file as people save them, in constant memory: lines, then a list or a
/// table, then spellings. Whatever has two meanings is refused with an InputError.
class AmountReader {
 public:
  using Listed = MoveSet::Listed;

  /// Reads as far as it takes to tell a list from a table.
  AmountReader(Source bytes, const Layout& layout);
  AmountReader(const AmountReader&) = delete;
  AmountReader& operator=(const AmountReader&) = delete;

  std::optional<Listed> next();

  /// In units. A negative pile is refused unless it `may_be_negative`.
  std::optional<Amount> next_pile(bool may_be_negative = false);

  /// Appends the piles that need no waiting, until there are `size`.
  void append_ready_piles(std::vector<Pile>& piles, std::size_t size);

  [[nodiscard]] bool is_table() const { return std::holds_alternative<TableReader>(entries_); }

  /// Whether it has left out takes above 2^64-1, as a b-file may have.
  [[nodiscard]] bool has_left_out_takes() const { return has_left_out_takes_; }

  /// As where(), for the first 0 that it has left out of a column of takes; otherwise "".
  [[nodiscard]] const std::string& where_zero_was() const { return where_zero_was_; }

  /// The start of a message about the last amount: "FILE, line N: ".
  [[nodiscard]] std::string where() const { return where(line()); }
  [[nodiscard]] std::string where(Count number) const { return lines().where(number); }
  [[nodiscard]] Count line() const { return lines().line(); }

 private:
  using Entries = std::variant<ListReader, TableReader>;

  static Entries open(LineReader lines, const Layout& layout);
  static std::optional<Entry> next_of(Entries& entries);
  [[nodiscard]] const LineReader& lines() const;
  std::optional<Listed> read(Entry& entry);
  void settle_mark(const Entry& entry);
  Decimal read_cell(std::string_view text);
  Decimal spell_out(std::string_view text);

  Layout layout_;
  Entries entries_;
  Totals totals_;
  Mark mark_ = Mark::unknown;
  bool has_looked_for_mark_ = false;
  bool has_ended_ = false;
  std::string currency_;
  bool has_left_out_takes_ = false;
  std::string where_zero_was_;
};

}  // namespace stones::app
