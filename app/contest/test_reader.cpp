#include "contest/test_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using Word = TestLayout::Word;

/// What keeps a number from being strict, or "". `after` is the byte that follows it.
std::string_view find_fault(std::string_view text, int after, bool ends_line) {
  if (text.empty()) return after == ' ' ? "stands before a second space" : "is a blank line";
  if (text.starts_with("\xEF\xBB\xBF")) return "starts with a byte order mark";
  if (text.find('\r') != std::string_view::npos) return "has a carriage return (CR)";
  if (text.find_first_of(" \t") != std::string_view::npos) return "has a space or tab";
  if (!std::all_of(text.begin(), text.end(), detail::is_digit)) return "is not plain digits";
  if (text.size() > 1 && text[0] == '0') return "has a leading zero";
  if (!detail::plain_value(text)) return "is too large";
  if (!ends_line && after != ' ') return "ends a line that needs more numbers";
  return after == Scanner::end ? "lacks the final newline" : "";
}

}  // namespace

TestReader::TestReader(Source bytes, const TestLayout& layout, Style style)
    : layout_(layout), is_typed_(style.typed) {
  if (style.strict) {
    strict_text_.emplace(std::move(bytes));
  } else {
    numbers_.emplace(std::move(bytes), Layout{Layout::Kind::test});
  }
  if (!layout.has(Word::cases)) return;
  const std::optional<Count> cases = next_number(true);
  if (!cases) throw InputError(where() + "the input is empty; give " + layout.in_words());
  require_within_bounds(Word::cases, cases_ = *cases);
}

std::optional<Case> TestReader::next() {
  if (read_ == cases_) {
    require_end();
    return std::nullopt;
  }
  Case one;
  layout_.for_each_place(one, [&](Place place) {
    const std::optional<Count> number = next_number(place.ends_line);
    if (!number) reject_end(one, place);
    require_within_bounds(place.word, *number);
    layout_.set_number(one, place, *number);
  });
  // If numbers are left over, the takes were misread, and so the case must get no answer.
  if (++read_ == cases_ && layout_.carries_takes()) require_end();
  return one;
}

bool TestReader::read(std::vector<Pile>& piles, std::size_t size) {
  const std::optional<Case> one = next();
  if (!one) return false;
  piles.push_back(one->pile);
  // The quick way knows nothing of bounds, and a pile outside them must be refused with its line.
  const auto [least, most] = layout_.given(Word::pile);
  if (!numbers_ || least > 0 || most != ~Pile{0}) return true;
  const std::size_t before = piles.size();
  numbers_->append_ready_piles(piles, before + std::min<Count>(size - before, cases_ - read_));
  read_ += piles.size() - before;
  return true;
}

std::optional<Count> TestReader::next_number(bool ends_line) {
  if (!numbers_) return next_strict_number(ends_line);
  const std::optional<AmountReader::Listed> listed = numbers_->next();
  if (!listed) return std::nullopt;
  Decimal number = listed->take;
  for (; number.places > 0 && number.units % 10 == 0; --number.places) number.units /= 10;
  if (number.places > 0 || (number.is_negative && number.units > 0)) {
    throw InputError(fmt::format("{}'{}{}' is {}; a test has whole numbers from 0",
                                 numbers_->where(), number.is_negative ? "-" : "",
                                 to_string(number.units, number.places),
                                 number.is_negative ? "negative" : "not whole"));
  }
  if (odd_line_.empty() && (numbers_->line() > line_) != has_ended_line_) {
    odd_line_ = fmt::format("; line {} has too {} numbers for {}", line_,
                            has_ended_line_ ? "many" : "few", layout_.in_words());
  }
  line_ = numbers_->line();
  has_ended_line_ = ends_line;
  return number.units;
}

std::optional<Count> TestReader::next_strict_number(bool ends_line) {
  if (!strict_text_ || strict_text_->peek() == Scanner::end) return std::nullopt;
  Scanner& text = *strict_text_;
  if (std::exchange(has_ended_line_, ends_line)) ++line_;
  const auto is_end = [&](int c) {
    return c == '\n' || c == Scanner::end || (c == ' ' && !ends_line);
  };
  std::size_t size = 0;
  while (size <= max_token_bytes && !is_end(text.peek(size))) ++size;
  const int after = text.peek(size);
  const std::string_view digits = text.ahead(size);
  if (const std::string_view fault = find_fault(digits, after, ends_line); !fault.empty()) {
    throw InputError(fmt::format("{}{} {}; --strict wants {} on each line, ended by LF", where(),
                                 detail::quote(digits), fault,
                                 layout_.carries_takes()
                                     ? "the layout's plain numbers, one space apart,"
                                     : "one plain number"));
  }
  text.skip(size + 1);
  return detail::plain_value(digits);
}

std::string TestReader::where() const {
  // The quick way to read bare piles keeps no line here.
  if (numbers_) {
    return layout_.carries_takes() ? numbers_->where(std::max<Count>(line_, 1)) : numbers_->where();
  }
  return strict_text_ ? strict_text_->source().where(std::max<Count>(line_, 1)) : "";
}

void TestReader::require_within_bounds(Word word, Count number) const {
  auto [least, most] = layout_.given(word);
  if (word == Word::count) most = std::min(most, TestLayout::most_takes);
  if (number >= least && number <= most) return;
  const std::string advice = layout_.carries_takes() ? odd_line_
                             : word == Word::cases   ? "; fix it, or set --max-cases"
                             : number > most         ? "; fix it, or set --max-n"
                                                     : "; fix it, or set --min-n";
  throw InputError(fmt::format("{}{} {} is outside {}..{}{}", where(),
                               word == Word::cases ? "the count" : TestLayout::name_of(word),
                               number, least, most, advice));
}

void TestReader::require_end() {
  if (is_typed_ || !next_number(true)) return;
  const std::string first_extra = where();
  if (layout_.carries_takes()) {
    throw InputError(
        first_extra + "there are numbers after the last case" +
        (odd_line_.empty() ? ", so a count is too low for " + layout_.in_words() : odd_line_));
  }
  constexpr Count most_extra = 20'000'000;  // Input may be endless.
  Count extra = 1;
  while (extra < most_extra && next_number(true)) ++extra;
  reject_count(first_extra,
               fmt::format("has {}{}", extra == most_extra ? "at least " : "", cases_ + extra));
}

void TestReader::reject_end(const Case& one, Place missing) const {
  if (!layout_.carries_takes()) reject_count(where(), fmt::format("ends after {}", read_));
  const std::string_view name = TestLayout::name_of(missing.word);
  std::string what = missing.word >= Word::take
                         ? fmt::format("{} {} of {}", name, missing.part + 1, one.parts.size())
                         : fmt::format("the {}", name);
  if (layout_.has(Word::cases)) what += fmt::format(" in case {} of {}", read_ + 1, cases_);
  throw InputError(where() + "the input ends before " + what + odd_line_);
}

void TestReader::reject_count(const std::string& place, const std::string& found) const {
  const std::string advice =
      odd_line_.empty() ? "" : "; if the input holds the takes, describe it with --layout";
  if (!layout_.has(Word::cases)) {
    throw InputError(place + "--single wants one pile, but the input " + found + advice);
  }
  throw InputError(fmt::format(
      "{}the count says {} piles, but the input {}; fix it, or use 'stones solve' for a list{}",
      place, cases_, found, advice));
}

}  // namespace stones::app
