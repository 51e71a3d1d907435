#include "input/judge_input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "stones/errors.hpp"

namespace stones::app {

JudgeInput::JudgeInput(Numbers& numbers, TestLimits limits, bool typed)
    : numbers_(numbers), limits_(limits), typed_(typed) {
  const std::optional<Count> cases = numbers.next();
  if (!cases) {
    throw InputError(numbers.where() + "the input is empty; give a count T, then T piles");
  }
  if (*cases < limits.least || *cases > limits.max_cases) {
    throw InputError(fmt::format("{}the count {} is outside {}..{}; fix it, or set --max-cases",
                                 numbers.where(), *cases, limits.least, limits.max_cases));
  }
  cases_ = *cases;
}

std::optional<Pile> JudgeInput::next() {
  if (read_ == cases_) {
    if (!typed_) require_end();
    return std::nullopt;
  }
  const std::optional<Pile> pile = numbers_.next();
  if (!pile) reject_early_end();
  if (*pile < limits_.least || *pile > limits_.max_pile) reject_pile(*pile);
  ++read_;
  return *pile;
}

void JudgeInput::append_ready(std::vector<Pile>& piles, std::size_t size) {
  // A pile out of bounds must be refused with its own line.
  if (limits_.least > 0 || limits_.max_pile != TestLimits{}.max_pile) return;
  const std::size_t before = piles.size();
  numbers_.append_ready(piles, before + std::min<Count>(size - before, cases_ - read_));
  read_ += piles.size() - before;
}

void JudgeInput::reject_early_end() const {
  throw InputError(
      fmt::format("{}the count says {} piles, but the input ends after {}; fix it, or use 'stones "
                  "solve' for a list",
                  numbers_.where(), cases_, read_));
}

void JudgeInput::reject_pile(Pile pile) const {
  throw InputError(fmt::format("{}pile {} is outside {}..{}; fix it, or set --max-n",
                               numbers_.where(), pile, limits_.least, limits_.max_pile));
}

void JudgeInput::require_end() {
  if (!numbers_.next()) return;
  constexpr Count most_counted = 20'000'000;  // The input may be endless.
  const std::string first_extra = numbers_.where();
  Count extra = 1;
  while (extra < most_counted && numbers_.next()) ++extra;
  throw InputError(fmt::format(
      "{}the count says {} piles, but the input has {}{}; fix it, or use 'stones solve' for a list",
      first_extra, cases_, extra == most_counted ? "at least " : "", cases_ + extra));
}

}  // namespace stones::app
