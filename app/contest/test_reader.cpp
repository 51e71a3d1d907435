#include "contest/test_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "stones/errors.hpp"

namespace stones::app {

TestReader::TestReader(Source bytes, const TestLayout& layout) : layout_(layout) {
  if (layout.strict) {
    strict_lines_.emplace(std::move(bytes));
  } else {
    numbers_.emplace(std::move(bytes), Layout{Layout::Kind::test});
  }
  if (layout.single) return;
  const std::optional<Count> cases = next_number();
  if (!cases) throw InputError(where() + "the input is empty; give a count T, then T piles");
  const TestLimits& limits = layout.limits;
  if (*cases < limits.min_cases || *cases > limits.max_cases) {
    throw InputError(fmt::format("{}the count {} is outside {}..{}; fix it, or set --max-cases",
                                 where(), *cases, limits.min_cases, limits.max_cases));
  }
  cases_ = *cases;
}

std::optional<Pile> TestReader::next() {
  if (read_ == cases_) {
    if (layout_.typed || !next_number()) return std::nullopt;
    constexpr Count most_extra = 20'000'000;  // Input may be endless.
    const std::string first_extra = where();
    Count extra = 1;
    while (extra < most_extra && next_number()) ++extra;
    reject_count(first_extra,
                 fmt::format("has {}{}", extra == most_extra ? "at least " : "", cases_ + extra));
  }
  const std::optional<Pile> pile = next_number();
  if (!pile) reject_count(where(), fmt::format("ends after {}", read_));
  const TestLimits& limits = layout_.limits;
  if (*pile < limits.min_pile || *pile > limits.max_pile) {
    throw InputError(fmt::format("{}pile {} is outside {}..{}; fix it, or set {}", where(), *pile,
                                 limits.min_pile, limits.max_pile,
                                 *pile > limits.max_pile ? "--max-n" : "--min-n"));
  }
  ++read_;
  return pile;
}

bool TestReader::read(std::vector<Pile>& piles, std::size_t size) {
  const std::optional<Pile> pile = next();
  if (!pile) return false;
  piles.push_back(*pile);
  // The quick way knows nothing of bounds, and a pile outside them must be refused with its line.
  if (!numbers_ || layout_.limits.min_pile > 0 || layout_.limits.max_pile != ~Pile{0}) return true;
  const std::size_t before = piles.size();
  numbers_->append_ready_piles(piles, before + std::min<Count>(size - before, cases_ - read_));
  read_ += piles.size() - before;
  return true;
}

std::optional<Pile> TestReader::next_number() {
  if (strict_lines_) return strict_lines_->take_strict_line();
  return numbers_ ? numbers_->next_pile() : std::nullopt;
}

std::string TestReader::where() const {
  return strict_lines_ ? strict_lines_->where() : numbers_ ? numbers_->where() : "";
}

void TestReader::reject_count(const std::string& place, const std::string& found) const {
  if (layout_.single) throw InputError(place + "--single wants one pile, but the input " + found);
  throw InputError(fmt::format(
      "{}the count says {} piles, but the input {}; fix it, or use 'stones solve' for a list",
      place, cases_, found));
}

}  // namespace stones::app
