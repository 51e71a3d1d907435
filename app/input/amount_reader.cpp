#include "input/amount_reader.hpp"

#include <algorithm>
#include <utility>

#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

bool has_mark(std::string_view text) { return text.find_first_of(".,") != std::string_view::npos; }

bool needs_mark(std::string_view text) { return has_mark(text) && Spelling(text).needs_mark(); }

Mark proven_mark(const Entry& entry) {
  for (const std::string_view text : {entry.amount, entry.cost.value_or("")}) {
    const Mark mark = has_mark(text) ? Spelling(text).proven_mark() : Mark::unknown;
    if (mark != Mark::unknown) return mark;
  }
  return Mark::unknown;
}

/// The fast path: a few digits, perhaps with the file's mark among them.
std::optional<Decimal> plain_decimal(std::string_view text, Mark mark) {
  if (const std::optional<Pile> whole = detail::plain_value(text)) return Decimal{*whole};
  const std::size_t at = text.find(mark == Mark::point ? '.' : ',');
  if (mark == Mark::unknown || at == text.npos || text.size() > 19) return std::nullopt;
  std::optional<Pile> units = detail::plain_value(text.substr(0, at));
  const std::optional<Pile> fraction = detail::plain_value(text.substr(at + 1));
  if (!units || !fraction) return std::nullopt;
  const auto places = static_cast<unsigned>(text.size() - at - 1);
  for (unsigned place = 0; place < places; ++place) *units *= 10;
  return Decimal{*units + *fraction, places};
}

/// Whether it is written as a spreadsheet shows a long number, 1.23457E+15, with too few digits to
/// reach the units.
bool is_rounded(std::string_view text) {
  const std::size_t plus = text.size() - 3;
  if (text.size() < 5 || text[plus] != '+' || (text[plus - 1] | 0x20) != 'e') return false;
  const auto digits = std::count_if(text.begin(), text.end() - 4, detail::is_digit);
  return detail::plain_value(text.substr(plus + 1)) >= static_cast<Count>(digits);
}

bool is_huge(std::string_view text) {
  return text.size() >= 20 && text.size() <= max_token_bytes &&
         std::all_of(text.begin(), text.end(), detail::is_digit) && !detail::plain_value(text);
}

}  // namespace

AmountReader::AmountReader(Source bytes, const Layout& layout)
    : layout_(layout), entries_(open(LineReader(std::move(bytes), layout.note), layout)) {}

AmountReader::Entries AmountReader::open(LineReader lines, const Layout& layout) {
  if (const std::optional<Column>& column = layout.column) {
    if (std::optional<TableForm> form = find_table(lines, *column, layout)) {
      return TableReader(std::move(lines), std::move(*form), *column, layout.kind);
    }
  }
  return ListReader(std::move(lines), layout);
}

std::optional<Entry> AmountReader::next_of(Entries& entries) {
  return std::visit([](auto& reader) { return reader.next(); }, entries);
}

const LineReader& AmountReader::lines() const {
  return std::visit([](auto& reader) -> const LineReader& { return reader.lines(); }, entries_);
}

std::optional<AmountReader::Listed> AmountReader::next() {
  while (std::optional<Entry> entry = next_of(entries_)) {
    if (std::optional<Listed> listed = read(*entry)) return listed;
  }
  if (!std::exchange(has_ended_, true)) totals_.finish(lines());
  return std::nullopt;
}

/// Nothing if the entry is no data.
std::optional<AmountReader::Listed> AmountReader::read(Entry& entry) {
  const bool is_take = layout_.kind == Layout::Kind::takes;
  if (is_take && is_huge(entry.amount)) {
    has_left_out_takes_ = true;
    return std::nullopt;
  }
  if (mark_ == Mark::unknown) settle_mark(entry);
  Listed listed{read_cell(entry.amount)};
  const auto* const table = std::get_if<TableReader>(&entries_);
  if (table != nullptr && totals_.is_total(lines(), table->other_cells(), listed.take)) {
    return std::nullopt;
  }
  const bool is_column = table != nullptr || (layout_.column && layout_.column->amounts == "1");
  if (is_take && is_column && listed.take.units == 0 && entry.cost.value_or("").empty()) {
    if (where_zero_was_.empty()) where_zero_was_ = where();
    return std::nullopt;
  }
  try {
    if (entry.supply) listed.supply = Amounts{}.units_of(spell_out(*entry.supply));
  } catch (const InputError&) {
    lines().reject(detail::quote(std::string(entry.amount).append(":").append(*entry.supply)) +
                   " has a bad supply; write one whole number from 0 in plain digits, as in 5:2");
  }
  if (listed.supply) totals_.set_supply(*listed.supply);
  if (entry.cost) {
    if (entry.cost->empty()) lines().reject("the cost is empty; fill it in, with 0 if it is free");
    listed.cost = read_cell(*entry.cost);
    if (listed.cost->is_negative) lines().reject(negative_cost(*entry.cost));
  }
  listed.label = std::move(entry.label);
  return listed;
}

/// The first amount that shows the decimal mark settles it, and may be a later one. Only a list of
/// piles is answered as it comes.
void AmountReader::settle_mark(const Entry& entry) {
  mark_ = proven_mark(entry);
  if (mark_ != Mark::unknown || !(is_table() || layout_.kind == Layout::Kind::takes) ||
      !(needs_mark(entry.amount) || needs_mark(entry.cost.value_or(""))) ||
      std::exchange(has_looked_for_mark_, true)) {
    return;
  }
  for (Entries ahead = entries_; mark_ == Mark::unknown;) {
    const std::optional<Entry> later = next_of(ahead);
    if (!later) return;
    mark_ = proven_mark(*later);
  }
}

Decimal AmountReader::read_cell(std::string_view text) try {
  return spell_out(text);
} catch (const InputError& error) {
  lines().reject(error.what());
}

Decimal AmountReader::spell_out(std::string_view text) {
  if (text.size() > max_token_bytes) {
    throw InputError(detail::quote(text) +
                     " is longer than 4096 bytes; separate numbers by spaces or lines");
  }
  if (const std::optional<Decimal> plain = plain_decimal(text, mark_)) return *plain;
  if (layout_.kind != Layout::Kind::argument && is_rounded(text)) {
    throw InputError(detail::quote(text) +
                     " may have been rounded by a spreadsheet; save all its digits, "
                     "or if it is exact, remove the +");
  }
  const Spelling spelling(text);
  if (currency_.empty()) currency_ = spelling.currency();
  if (!spelling.currency().empty() && spelling.currency() != currency_) {
    throw InputError(detail::quote(text) + " is not in the currency of the amounts above");
  }
  if (mark_ == Mark::unknown && spelling.needs_mark()) {
    const auto* const table = std::get_if<TableReader>(&entries_);
    mark_ = layout_.amounts.likely_mark(text, table == nullptr || table->separator() == ',');
  }
  return spelling.is_figure() || mark_ != Mark::unknown ? spelling.read(mark_)
                                                        : layout_.amounts.read(text);
}

std::optional<Amount> AmountReader::next_pile(bool may_be_negative) {
  const std::optional<Listed> listed = next();
  if (!listed) return std::nullopt;
  try {
    return may_be_negative ? layout_.amounts.signed_units_of(listed->take)
                           : layout_.amounts.units_of(listed->take);
  } catch (const InputError& error) {
    lines().reject(error.what());
  }
}

void AmountReader::append_ready_piles(std::vector<Pile>& piles, std::size_t size) {
  auto* const list = std::get_if<ListReader>(&entries_);
  if (list != nullptr && layout_.amounts.places == 0) list->take_plain_lines(piles, size);
}

}  // namespace stones::app
