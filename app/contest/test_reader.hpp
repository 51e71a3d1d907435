#pragma once

#include <optional>
#include <vector>

#include "contest/scanner.hpp"
#include "input/amount_reader.hpp"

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

struct TestLayout {
  TestLimits limits{};
  bool strict = false;  ///< On each line plain digits, without a leading zero, and LF.
  bool typed = false;   ///< The test comes from a terminal, and so ends with its last pile.
  bool single = false;  ///< The test is one pile, with no count.
};

/// Reads a count T and then T piles. Throws InputError.
class TestReader {
 public:
  /// Reads the count.
  TestReader(Source bytes, const TestLayout& layout);

  [[nodiscard]] Count cases() const { return cases_; }

  std::optional<Pile> next();

  /// As AmountReader::read_piles().
  bool read(std::vector<Pile>& piles, std::size_t size);

 private:
  std::optional<Pile> next_number();
  [[nodiscard]] std::string where() const;
  [[noreturn]] void reject_count(const std::string& place, const std::string& found) const;

  TestLayout layout_;
  std::optional<Scanner> strict_text_;  // One of these two reads the bytes.
  std::optional<AmountReader> numbers_;
  Count strict_lines_ = 0;
  Count cases_ = 1;
  Count read_ = 0;
};

}  // namespace stones::app
