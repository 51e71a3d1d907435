#include "contest/test_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

/// What keeps a line from being strict, or "".
std::string_view find_fault(std::string_view line, bool has_newline) {
  if (line.empty()) return "is a blank line";
  if (line.starts_with("\xEF\xBB\xBF")) return "starts with a byte order mark";
  if (line.find('\r') != std::string_view::npos) return "has a carriage return (CR)";
  if (line.find_first_of(" \t") != std::string_view::npos) return "has a space or tab";
  if (!std::all_of(line.begin(), line.end(), detail::is_digit)) return "is not plain digits";
  if (line.size() > 1 && line[0] == '0') return "has a leading zero";
  if (!detail::plain_value(line)) return "is too large";
  return has_newline ? "" : "lacks the final newline";
}

}  // namespace

TestReader::TestReader(Source bytes, const TestLayout& layout) : layout_(layout) {
  if (layout.strict) {
    strict_text_.emplace(std::move(bytes));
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
  if (numbers_) {
    const std::optional<Amount> number = numbers_->next_pile();
    return number ? std::optional(static_cast<Pile>(*number)) : std::nullopt;
  }
  if (!strict_text_ || strict_text_->peek() == Scanner::end) return std::nullopt;
  Scanner& text = *strict_text_;
  ++strict_lines_;
  std::size_t size = 0;
  while (size <= max_token_bytes && text.peek(size) != '\n' && text.peek(size) != Scanner::end) {
    ++size;
  }
  const bool has_newline = text.peek(size) == '\n';
  const std::string_view line = text.ahead(size);
  if (const std::string_view fault = find_fault(line, has_newline); !fault.empty()) {
    throw InputError(
        fmt::format("{}{} {}; --strict wants one plain number on each line, ended by LF", where(),
                    detail::quote(line), fault));
  }
  text.skip(size + 1);
  return detail::plain_value(line);
}

std::string TestReader::where() const {
  if (numbers_) return numbers_->where();
  return strict_text_ ? strict_text_->source().where(std::max<Count>(strict_lines_, 1)) : "";
}

void TestReader::reject_count(const std::string& place, const std::string& found) const {
  if (layout_.single) throw InputError(place + "--single wants one pile, but the input " + found);
  throw InputError(fmt::format(
      "{}the count says {} piles, but the input {}; fix it, or use 'stones solve' for a list",
      place, cases_, found));
}

}  // namespace stones::app
