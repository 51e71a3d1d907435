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

constexpr Count most_extra_piles = 20'000'000;  // Input may be endless.

/// Whether it is written as a spreadsheet shows a long number: 1.23457E+15 or 1E+15.
bool looks_rounded(std::string_view token) {
  const std::size_t mark = token.find_first_of("eE");
  if (mark == std::string_view::npos) return false;
  const bool has_sign = token.substr(mark + 1).starts_with('+');
  const std::string_view exponent = token.substr(mark + (has_sign ? 2 : 1));
  return (has_sign || token.find('.') != std::string_view::npos) && exponent.size() >= 2 &&
         std::all_of(exponent.begin(), exponent.end(), detail::is_digit);
}

}  // namespace

PileReader::PileReader(Source bytes, Note note, const Layout& layout)
    : layout_(layout),
      rows_(layout.strict ? std::move(bytes) : decode(std::move(bytes))),
      note_(std::move(note)) {
  cases_ = layout.single ? 1 : 0;
  if (layout.kind != Kind::test || layout.single) return;
  const std::optional<Count> cases = next_number();
  if (!cases) rows_.reject("the input is empty; give a count T, then T piles");
  const TestLimits& limits = layout.limits;
  if (*cases < limits.min_cases || *cases > limits.max_cases) {
    rows_.reject(fmt::format("the count {} is outside {}..{}; fix it, or set --max-cases", *cases,
                             limits.min_cases, limits.max_cases));
  }
  cases_ = *cases;
}

std::optional<Pile> PileReader::next() {
  return layout_.kind == Kind::test ? next_of_test() : next_number();
}

bool PileReader::read(std::vector<Pile>& piles, std::size_t size) {
  const std::optional<Pile> pile = next();
  if (!pile) return false;
  piles.push_back(*pile);
  // The fast path knows nothing of bounds or units, and a pile outside them must be refused with
  // its line.
  const bool bounded = layout_.limits.min_pile > 0 || layout_.limits.max_pile != ~Pile{0};
  if (bounded || layout_.amounts.places > 0 || !list_ || !list_->is_between_rows()) return true;
  const std::size_t before = piles.size();
  if (layout_.kind == Kind::test) size = before + std::min<Count>(size - before, cases_ - read_);
  rows_.take_plain_lines(piles, size);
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
    rows_.reject(fmt::format("pile {} is outside {}..{}; fix it, or set {}", *pile, limits.min_pile,
                             limits.max_pile, *pile > limits.max_pile ? "--max-n" : "--min-n"));
  }
  ++read_;
  return pile;
}

bool PileReader::next_entry() {
  if (!table_ && !list_) {
    const bool is_moves = layout_.kind == Kind::moves;
    if (layout_.column && !table_.emplace(rows_, note_, *layout_.column, is_moves).find_data()) {
      table_.reset();
    }
    const ListCells::Options options{layout_.kind != Kind::argument,
                                     is_moves || layout_.kind == Kind::list, is_moves};
    if (!table_) list_.emplace(rows_, note_, options, layout_.column.has_value());
  }
  return table_ ? table_->next(entry_) : list_ && list_->next(entry_);
}

/// Returns parse(), and puts the place before any error from it.
template <class Parse>
auto PileReader::parse_entry(const Parse& parse) {
  try {
    const auto number = parse();
    if (looks_rounded(entry_.amount) && !std::exchange(has_noted_rounding_, true)) {
      const Decimal read = parse_decimal(entry_.amount);
      note_(where() + "read " + quote(entry_.amount) + " as " +
            Amounts{read.places}.spell(read.units) + "; a spreadsheet may have rounded it");
    }
    return number;
  } catch (const InputError& error) {
    rows_.reject(error.what());
  }
}

std::optional<Pile> PileReader::next_number() {
  if (layout_.strict) return rows_.take_strict_line();
  if (!next_entry()) return std::nullopt;
  return parse_entry([&] { return layout_.amounts.parse(entry_.amount); });
}

std::optional<PileReader::Move> PileReader::next_move() {
  if (!next_entry()) return std::nullopt;
  Move move{parse_entry([&] { return parse_decimal(entry_.amount, layout_.amounts.is_stated); }),
            std::nullopt};
  try {
    if (!entry_.supply.empty()) move.supply = parse_number(entry_.supply.substr(1));
  } catch (const InputError&) {
    rows_.reject(quote(entry_.amount + entry_.supply) +
                 " has a bad supply; write one whole number from 0, as in 5:2");
  }
  return move;
}

}  // namespace stones::app
