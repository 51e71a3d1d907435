#include "input/pile_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "input/cell_shapes.hpp"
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

/// `one` is the text as one number, if it is more than its digits joined.
std::string two_readings(const std::string& text, const std::string& one = "") {
  std::string joined;
  std::string apart;
  for (const char c : text) {
    const bool is_gap = c == ',' || c == ' ' || static_cast<unsigned char>(c) >= 0x80;
    if (!is_gap) joined += c;
    if (!is_gap) apart += c;
    if (is_gap && !apart.ends_with(' ')) apart += " and ";
  }
  return quote(text) + " is ambiguous: it could be one number, " +
         detail::escape(one.empty() ? joined : one, 30) + ", or separate numbers, " +
         detail::escape(apart, 40) +
         "; write the digits together, or put each number on its own line";
}

Count parse_supply(const std::string& token, std::size_t colon) {
  try {
    return parse_number(token.substr(colon + 1));
  } catch (const InputError&) {
    throw InputError(quote(token) + " has a bad supply; write one whole number from 0, as in 5:2");
  }
}

Source text_of(Source bytes, const Layout& layout, const Note& note) {
  if (layout.strict) return bytes;
  Source text = decode(std::move(bytes));
  return layout.column
             ? select_column(std::move(text), *layout.column, layout.kind == Kind::moves, note)
             : text;
}

}  // namespace

PileReader::PileReader(Source bytes, Note note, const Layout& layout)
    : layout_(layout),
      tokens_(text_of(std::move(bytes), layout, note)),
      note_(std::move(note)),
      expects_titles_(layout.kind != Kind::argument),
      may_be_table_(layout.kind == Kind::list || layout.kind == Kind::moves) {
  cases_ = layout.single ? 1 : 0;
  if (layout.kind != Kind::test || layout.single) return;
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
    if (layout_.single) {
      return InputError(place + "--single wants one pile, but the input " + found);
    }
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
  try {
    while (may_be_table_ && held_.size() < most_held) may_be_table_ = hold_number();
  } catch (const InputError&) {
    if (is_table_) throw;
    may_be_table_ = false;
    error_ = std::current_exception();
  }
  if (held_.empty()) {
    if (error_) std::rethrow_exception(error_);
    return next_number();
  }
  const Pile number = held_.front().number;
  supply_ = held_.front().supply;
  held_.pop_front();
  return number;
}

/// Returns whether the file may still turn out to be a table.
bool PileReader::hold_number() {
  const std::optional<Pile> number = next_number();
  if (!number) return false;
  held_.push_back({*number, supply_});
  ++numbers_in_line_;
  const bool is_second = first_row_.filled > 0;
  if (tokens_.find_token_in_line()) {
    return !is_second || numbers_in_line_ < std::max(first_row_.cells, first_row_.filled);
  }

  const Row row{tokens_.cells_in_line(), std::exchange(numbers_in_line_, 0)};
  refuse_if_table(is_second ? first_row_ : title_, row);
  if (is_second && row.filled == 1 && !doubt_.empty()) note_(std::exchange(doubt_, ""));
  first_row_ = row;
  return !is_second && (row.filled > 1 || row.cells > 1);
}

/// Two lines of one shape are rows, even if one has an empty cell.
void PileReader::refuse_if_table(Row above, Row below) {
  const Count filled = std::max(above.filled, below.filled);
  const bool by_cells = above.cells == below.cells && above.cells > 1;
  const bool by_numbers = first_row_.filled > 0 && above.filled == below.filled;
  is_table_ = filled > 1 && (by_cells || by_numbers);
  if (!is_table_) return;
  tokens_.reject(fmt::format(
      "this is a table of {} columns, not a list; choose one with --column, as in --column 2",
      by_numbers ? filled : above.cells));
}

/// A line such as "1 000" or "37,5" is one number to some and two to others. Zeros give it away,
/// and so does its standing in a column of single numbers.
void PileReader::check_line() {
  const bool is_first = std::exchange(checked_line_, tokens_.line()) == 0;
  const std::string line(detail::trim(tokens_.digits_in_line()));
  const std::string one = as_one_number(line);
  if (one.empty()) return;
  const bool is_list = layout_.kind == Kind::list || layout_.kind == Kind::moves;
  const bool in_column = is_list && !is_first && tokens_.is_one_column();
  const std::size_t zero = std::min(line.find(" 0"), line.find(",0"));
  const bool has_zeros = zero != std::string::npos && zero + 2 < line.size();
  // The first two lines may be rows, which have a refusal of their own.
  const bool may_be_row = may_be_table_ && first_row_.cells > 1;
  if (layout_.kind != Kind::moves && !may_be_row && (has_zeros || in_column)) {
    tokens_.reject(two_readings(line, one));
  }
  const std::string doubt =
      where() + "read " + quote(line) + " as separate numbers, and not as " + one;
  if (is_first && is_list) doubt_ = doubt;
  if (in_column && !may_be_row && !std::exchange(noted_splitting_, true)) note_(doubt);
}

std::optional<Pile> PileReader::next_number() {
  if (layout_.strict) return tokens_.take_strict_line();
  if (expects_titles_) skip_titles();
  if (!tokens_.find_token()) return std::nullopt;
  if (checked_line_ != tokens_.line() && tokens_.is_at_first_token()) check_line();
  supply_.reset();
  const std::optional<Pile> plain = tokens_.take_plain_number();
  return plain ? *plain : take_spelled_number();
}

void PileReader::skip_titles() {
  expects_titles_ = false;
  std::string place;
  std::string first_title;
  std::size_t lines = 0;
  std::size_t bytes = 0;
  while (bytes <= most_title_bytes && tokens_.find_token() && tokens_.is_at_title()) {
    const Count empty_cells = tokens_.cells_in_line() - 1;
    const std::string title = tokens_.take_line();
    if (title.find('\0') != std::string::npos) {
      tokens_.reject(quote(title) + " is not text; save it as UTF-8, or UTF-16 with a BOM");
    }
    // A header names its last column; a caption that a spreadsheet has padded does not.
    const bool is_header = std::string_view(",;\t").find(title.back()) == std::string_view::npos;
    title_ =
        is_header ? Row{tokens_.cells_in_line(), tokens_.cells_in_line() - empty_cells} : Row{};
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
    const std::size_t colon = layout_.kind == Kind::moves ? token.find(':') : std::string::npos;
    number = parse_number(token.substr(0, colon));
    if (colon != std::string::npos) supply_ = parse_supply(token, colon);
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
