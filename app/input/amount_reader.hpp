#pragma once

#include "arithmetic.hpp"
#include "input/row_reader.hpp"
#include "settings/spelling.hpp"

namespace stones::app {

/// Reads the amounts of a file as people save them, in constant memory: lines, then rows, then
/// spellings. Whatever has two meanings is refused with an InputError.
class AmountReader {
 public:
  struct Listed {
    Decimal amount;
    std::optional<Count> supply{};
    std::optional<Decimal> cost{};
    std::string label{};  ///< In UTF-8.
  };

  AmountReader(Source bytes, const Layout& layout);
  AmountReader(const AmountReader&) = delete;
  AmountReader& operator=(const AmountReader&) = delete;

  std::optional<Listed> next();
  std::optional<Pile> next_pile();
  std::optional<Amount> next_signed_pile();

  /// Appends the piles that need no waiting, until there are `size`.
  void append_ready_piles(std::vector<Pile>& piles, std::size_t size);

  [[nodiscard]] bool is_table() const { return rows_.separator() != Cells::any_gap; }

  /// Whether it has left out takes above 2^64-1, as a b-file may have.
  [[nodiscard]] bool has_left_out_takes() const { return has_left_out_takes_; }

  /// The start of a message about the last amount: "FILE, line N: ".
  [[nodiscard]] std::string where() const { return lines_.where(line_); }

 private:
  [[nodiscard]] bool must_read_on() const;
  std::optional<Listed> read(const Entry& entry);
  Decimal read(const std::string& text);
  Decimal read_cost(const std::string& text);

  Layout layout_;
  LineReader lines_;
  RowReader rows_;
  std::deque<Entry> entries_;  // Found, but not yet read.
  Count line_ = 1;
  Mark mark_ = Mark::unknown;
  std::string currency_;
  detail::Wide sum_ = 0;    // Of the amounts so far, in units of 10^-18 and modulo 2^128.
  detail::Wide worth_ = 0;  // The same, with each as often as its supply.
  bool has_left_out_takes_ = false;
};

}  // namespace stones::app
