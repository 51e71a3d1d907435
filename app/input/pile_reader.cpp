#include "input/pile_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "input/encoding.hpp"
#include "stones/errors.hpp"
#include "stones/number.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::quote;
using Kind = Layout::Kind;

// Input may be endless, so each of these is bounded.
constexpr std::size_t most_held = 1 << 16;
constexpr Count most_extra_piles = 20'000'000;
constexpr std::size_t most_title_bytes = 1 << 20;

/// Whether it is written as a spreadsheet shows a long number: 1.23457E+15 or 1E+15.
bool looks_rounded(std::string_view token) {
  const std::size_t mark = token.find_first_of("eE");
  if (mark == std::string_view::npos) return false;
  const bool has_sign = token.substr(mark + 1).starts_with('+');
  const std::string_view exponent = token.substr(mark + (has_sign ? 2 : 1));
  return (has_sign || token.find('.') != std::string_view::npos) && exponent.size() >= 2 &&
         std::all_of(exponent.begin(), exponent.end(), detail::is_digit);
}

std::string two_readings(const std::string& text) {
  std::string joined;
  std::string apart;
  for (const char c : text) {
    const bool is_gap = c == ',' || static_cast<unsigned char>(c) >= 0x80;
    if (!is_gap) joined += c;
    if (!is_gap) apart += c;
    if (is_gap && !apart.ends_with(' ')) apart += " and ";
  }
  return quote(text) + " is ambiguous: it could be one number, " + detail::escape(joined, 30) +
         ", or separate numbers, " + detail::escape(apart, 40) +
         "; write the digits together, or put a plain space between the numbers";
}

}  // namespace

PileReader::PileReader(Source bytes, Note note, const Layout& layout)
    : layout_(layout),
      tokens_(layout.strict ? std::move(bytes) : decode(std::move(bytes))),
      note_(std::move(note)),
      expects_titles_(layout.kind != Kind::argument),
      may_be_table_(layout.kind == Kind::list || layout.kind == Kind::moves) {
  if (layout.kind != Kind::test) return;
  const std::optional<Count> cases = next_number();
  if (!cases) tokens_.reject("the input is empty; give a count T, then T piles");
  const TestLimits& limits = layout.limits;
  if (*cases < limits.min_cases || *cases > limits.max_cases) {
    tokens_.reject(fmt::format("the count {} is outside {}..{}; fix it, or set --max-cases", *cases,
                               limits.min_cases, limits.max_cases));
  }
  cases_ = *cases;
}

std::optional<Pile> PileReader::next() {
  return layout_.kind == Kind::test ? next_of_test() : next_of_list();
}

bool PileReader::read(std::vector<Pile>& piles, std::size_t size) {
  const std::optional<Pile> pile = next();
  if (!pile) return false;
  piles.push_back(*pile);
  // The fast path knows nothing of bounds, and a pile outside them must be refused with its line.
  const bool bounded = layout_.limits.min_pile > 0 || layout_.limits.max_pile != ~Pile{0};
  if (layout_.strict || bounded || may_be_table_ || !held_.empty() || error_) return true;
  const std::size_t before = piles.size();
  if (layout_.kind == Kind::test) size = before + std::min<Count>(size - before, cases_ - read_);
  tokens_.take_plain_numbers(piles, size);
  read_ += piles.size() - before;
  return true;
}

std::optional<Pile> PileReader::next_of_test() {
  const auto miscounted = [&](const std::string& place, const std::string& found) {
    return InputError(fmt::format(
        "{}the count says {} piles, but the input {}; fix it, or use 'stones solve' for a list",
        place, cases_, found));
  };
  if (read_ == cases_) {
    if (layout_.typed || !next_number()) return std::nullopt;
    const std::string first_extra = where();
    Count extra = 1;
    while (extra < most_extra_piles && next_number()) ++extra;
    throw miscounted(
        first_extra,
        fmt::format("has {}{}", extra == most_extra_piles ? "at least " : "", cases_ + extra));
  }
  const std::optional<Pile> pile = next_number();
  if (!pile) throw miscounted(where(), fmt::format("ends after {}", read_));
  const TestLimits& limits = layout_.limits;
  if (*pile < limits.min_pile || *pile > limits.max_pile) {
    tokens_.reject(fmt::format("pile {} is outside {}..{}; fix it, or set {}", *pile,
                               limits.min_pile, limits.max_pile,
                               *pile > limits.max_pile ? "--max-n" : "--min-n"));
  }
  ++read_;
  return pile;
}

std::optional<Pile> PileReader::next_of_list() {
  bool is_table = false;
  try {
    while (may_be_table_ && held_.size() < most_held) is_table = hold_number();
  } catch (const InputError&) {
    may_be_table_ = false;
    error_ = std::current_exception();
  }
  if (is_table) {
    tokens_.reject(
        fmt::format("this is a table of {} columns, not a list; cut out one column, as with \"cut "
                    "-d, -f2\" or \"awk '{{print $2}}'\"",
                    line_count_));
  }
  if (held_.empty()) {
    if (error_) std::rethrow_exception(error_);
    return next_number();
  }
  const Pile number = held_.front();
  held_.pop_front();
  return number;
}

/// Returns whether that number ends a second line as long as the first.
bool PileReader::hold_number() {
  const std::optional<Pile> number = next_number();
  if (!number) return may_be_table_ = false;
  held_.push_back(*number);
  ++line_count_;
  const bool line_ends = !tokens_.find_token_in_line();
  if (first_line_count_ > 0) {
    may_be_table_ = !line_ends && line_count_ < first_line_count_;
    return line_ends && line_count_ == first_line_count_;
  }
  if (line_ends) first_line_count_ = std::exchange(line_count_, 0);
  may_be_table_ = first_line_count_ != 1;
  return false;
}

std::optional<Pile> PileReader::next_number() {
  if (layout_.strict) return tokens_.take_strict_line();
  if (expects_titles_) skip_titles();
  if (!tokens_.find_token()) return std::nullopt;
  const std::optional<Pile> plain = tokens_.take_plain_number();
  return plain ? *plain : take_spelled_number();
}

void PileReader::skip_titles() {
  expects_titles_ = false;
  std::string place;
  std::string first_title;
  std::size_t lines = 0;
  std::size_t bytes = 0;
  while (bytes <= most_title_bytes && tokens_.find_token() && !tokens_.token_starts_like_number()) {
    const std::string title = tokens_.take_line();
    if (title.find('\0') != std::string::npos) {
      tokens_.reject(quote(title) + " is not text; save it as UTF-8, or UTF-16 with a BOM");
    }
    bytes += title.size();
    if (lines++ > 0) continue;
    place = where();
    first_title = quote(title);
  }
  if (lines == 0) return;
  if (bytes > most_title_bytes || !tokens_.find_token()) {
    throw InputError(place + first_title + " is not a number, and no line with a number follows");
  }
  note_(place + "skipped the title " + first_title +
        (lines > 1 ? " (" + std::to_string(lines) + " lines in all)" : ""));
}

Pile PileReader::take_spelled_number() {
  const std::string token = tokens_.take_token();
  if (!token.empty() && detail::is_digit(token.back())) {
    const std::string group = tokens_.thousands_ahead(layout_.kind != Kind::moves);
    if (!group.empty()) tokens_.reject(two_readings(token + group));
  }
  Pile number = 0;
  try {
    number = parse_number(token);
  } catch (const InputError& error) {
    tokens_.reject(error.what());
  }
  // Only quotes let a separator into a token, and they do not say which reading is meant.
  if (std::any_of(token.begin(), token.end(), [](char c) { return c == ',' || (c & 0x80) != 0; })) {
    tokens_.reject(two_readings(token));
  }
  if (looks_rounded(token) && !std::exchange(noted_rounding_, true)) {
    note_(where() + "read " + quote(token) + " as " + std::to_string(number) +
          "; a spreadsheet may have rounded it");
  }
  return number;
}

}  // namespace stones::app
