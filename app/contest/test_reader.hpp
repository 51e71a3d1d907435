#pragma once

#include <optional>
#include <vector>

#include "contest/scanner.hpp"
#include "contest/test_layout.hpp"
#include "input/amount_reader.hpp"

namespace stones::app {

/// Reads the cases of a test, and holds them to the layout's given bounds. Throws InputError.
class TestReader {
 public:
  struct Style {
    bool strict;  ///< Plain digits without a leading zero, single spaces, and LF after each line.
    bool typed;   ///< The test comes from a terminal, and so ends with its last case.
  };

  /// Reads the number of cases. The layout must outlive it.
  TestReader(Source bytes, const TestLayout& layout, Style style = {});

  [[nodiscard]] Count cases() const { return cases_; }

  std::optional<Case> next();

  /// As AmountReader::read_piles(), where the cases are bare piles.
  bool read(std::vector<Pile>& piles, std::size_t size);

  /// The start of a message about the last number: "FILE, line N: ".
  [[nodiscard]] std::string where() const;

 private:
  using Place = TestLayout::Place;

  std::optional<Count> next_number(bool ends_line);
  std::optional<Count> next_strict_number(bool ends_line);
  void require_within_bounds(TestLayout::Word word, Count number) const;
  void require_end();
  [[noreturn]] void reject_end(const Case& one, Place missing) const;
  [[noreturn]] void reject_count(const std::string& place, const std::string& found) const;

  const TestLayout& layout_;
  bool is_typed_;
  std::optional<Scanner> strict_text_;  // One of these two reads the bytes.
  std::optional<AmountReader> numbers_;
  Count line_ = 0;  // Of the last number.
  bool has_ended_line_ = true;
  std::string odd_line_;  // About the first line that the layout would end elsewhere.
  Count cases_ = 1;
  Count read_ = 0;
};

}  // namespace stones::app
