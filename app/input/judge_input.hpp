#pragma once

#include <optional>

#include "input/source.hpp"

namespace stones::app {

/// The bounds of a test. The defaults allow anything.
struct TestLimits {
  static constexpr Count contest_cases = 20;
  static constexpr Pile contest_pile = 10000;

  Count least = 0;  ///< For the count and for each pile.
  Count max_cases = ~Count{0};
  Pile max_pile = ~Pile{0};
};

/// Reads a test: a count T, then exactly T piles.
class JudgeInput {
 public:
  /// Reads T. A test that is `typed` at a terminal ends with its last pile, not with the input.
  JudgeInput(Numbers& numbers, TestLimits limits, bool typed);

  [[nodiscard]] Count cases() const { return cases_; }

  std::optional<Pile> next();

  /// As Numbers::append_ready().
  void append_ready(std::vector<Pile>& piles, std::size_t size);

 private:
  void require_end();
  [[noreturn]] void reject_early_end() const;
  [[noreturn]] void reject_pile(Pile pile) const;

  Numbers& numbers_;
  TestLimits limits_;
  bool typed_;
  Count cases_ = 0;
  Count read_ = 0;
};

}  // namespace stones::app
