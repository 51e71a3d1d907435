#include "input/amount_reader.hpp"

#include <algorithm>

#include "input/encoding.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::quote;
using Kind = Layout::Kind;

bool has_mark(std::string_view text) { return text.find_first_of(".,") != std::string_view::npos; }

bool needs_mark(std::string_view text) { return has_mark(text) && Spelling(text).needs_mark(); }

Mark proven_mark(std::string_view text) {
  return has_mark(text) ? Spelling(text).proven_mark() : Mark::unknown;
}

/// Whether it is written as a spreadsheet shows a long number, 1.23457E+15, with too few digits to
/// reach the units.
bool is_rounded(std::string_view text) {
  const std::size_t plus = text.size() - 3;
  if (text.size() < 5 || text[plus] != '+' || (text[plus - 1] | 0x20) != 'e') return false;
  const auto digits = std::count_if(text.begin(), text.end() - 4, detail::is_digit);
  return detail::plain_value(text.substr(plus + 1)) >= static_cast<Count>(digits);
}

}  // namespace

AmountReader::AmountReader(Source bytes, const Layout& layout)
    : layout_(layout), lines_(decode(std::move(bytes))), rows_(lines_, layout) {}

bool AmountReader::must_read_on() const {
  if (entries_.empty() || rows_.is_undecided()) return true;
  const Entry& first = entries_.front();
  if (first.looks_like_total && entries_.size() == 1) return true;
  // A later amount may show the decimal mark. A list of piles is answered as it comes.
  return mark_ == Mark::unknown && (is_table() || layout_.kind == Kind::takes) &&
         entries_.size() < RowReader::most_rows_ahead &&
         (needs_mark(first.amount) || needs_mark(first.cost.value_or("")));
}

std::optional<AmountReader::Listed> AmountReader::next() {
  while (true) {
    for (std::size_t seen = entries_.size(); must_read_on() && rows_.read(entries_);) {
      for (; seen < entries_.size() && mark_ == Mark::unknown; ++seen) {
        mark_ = proven_mark(entries_[seen].amount);
        if (const auto& cost = entries_[seen].cost; cost && mark_ == Mark::unknown) {
          mark_ = proven_mark(*cost);
        }
      }
    }
    line_ = entries_.empty() ? lines_.line() : entries_.front().line;
    if (entries_.empty()) return std::nullopt;
    const Entry entry = std::move(entries_.front());
    entries_.pop_front();
    try {
      if (std::optional<Listed> listed = read(entry)) return listed;
    } catch (const InputError& error) {
      throw InputError(where() + error.what());
    }
  }
}

/// Nothing if the entry is no data.
std::optional<AmountReader::Listed> AmountReader::read(const Entry& entry) {
  const std::string& text = entry.amount;
  if (text.size() > max_token_bytes) {
    throw InputError(quote(text) +
                     " is longer than 4096 bytes; separate numbers by spaces or lines");
  }
  const bool is_take = layout_.kind == Kind::takes;
  if (is_take && text.size() >= 20 && std::all_of(text.begin(), text.end(), detail::is_digit) &&
      !detail::plain_value(text)) {
    has_left_out_takes_ = true;
    return std::nullopt;
  }
  Listed listed{read(text)};
  if (is_take && listed.amount.units == 0) return std::nullopt;
  detail::Wide fine = listed.amount.units;
  for (unsigned place = listed.amount.places; is_table() && place < Amounts::most_places; ++place) {
    fine *= 10;
  }
  if (listed.amount.is_negative) fine = -fine;
  if (entry.looks_like_total && entries_.empty() && fine != 0 && (fine == sum_ || fine == worth_)) {
    return std::nullopt;
  }
  try {
    if (entry.supply) listed.supply = Amounts{}.units_of(read(*entry.supply));
  } catch (const InputError&) {
    throw InputError(quote(text + ":" + entry.supply.value_or("")) +
                     " has a bad supply; write one whole number from 0 in plain digits, as in 5:2");
  }
  if (entry.cost) listed.cost = read_cost(*entry.cost);
  listed.label = as_utf8(entry.label);
  sum_ += fine;
  worth_ += fine * listed.supply.value_or(1);
  return listed;
}

Decimal AmountReader::read(const std::string& text) {
  if (const std::optional<Pile> plain = detail::plain_value(text)) return {*plain, 0};
  if (layout_.kind != Kind::argument && is_rounded(text)) {
    throw InputError(quote(text) +
                     " may have been rounded by a spreadsheet; save all its digits, "
                     "or if it is exact, remove the +");
  }
  const Spelling spelling(text);
  if (currency_.empty()) currency_ = spelling.currency();
  if (!spelling.currency().empty() && spelling.currency() != currency_) {
    throw InputError(quote(text) + " is not in the currency of the amounts above");
  }
  if (mark_ == Mark::unknown && spelling.needs_mark()) {
    mark_ = layout_.amounts.likely_mark(text, !is_table() || rows_.separator() == ',');
  }
  return spelling.is_figure() || mark_ != Mark::unknown ? spelling.read(mark_)
                                                        : layout_.amounts.read(text);
}

Decimal AmountReader::read_cost(const std::string& text) {
  if (text.empty()) throw InputError("the cost is empty; fill it in, with 0 if it is free");
  if (text.size() > max_token_bytes) throw InputError(quote(text) + " is longer than 4096 bytes");
  return checked_cost(read(text), text);
}

std::optional<Amount> AmountReader::next_signed_pile() {
  const std::optional<Listed> listed = next();
  try {
    return listed ? std::optional(layout_.amounts.signed_units_of(listed->amount)) : std::nullopt;
  } catch (const InputError& error) {
    throw InputError(where() + error.what());
  }
}

std::optional<Pile> AmountReader::next_pile() {
  const std::optional<Listed> listed = next();
  try {
    return listed ? std::optional(layout_.amounts.units_of(listed->amount)) : std::nullopt;
  } catch (const InputError& error) {
    throw InputError(where() + error.what());
  }
}

void AmountReader::append_ready_piles(std::vector<Pile>& piles, std::size_t size) {
  if (entries_.empty() && !is_table() && layout_.amounts.places == 0) {
    lines_.take_plain_lines(piles, size);
  }
}

}  // namespace stones::app
