#include "input/totals.hpp"

#include <algorithm>
#include <array>

#include "input/shapes.hpp"
#include "settings/amounts.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

constexpr auto words_for_total = std::to_array<std::string_view>(
    {"total",  "totals",      "subtotal",     "subtotals",      "totaal",
     "totale", "totalt",      "totaux",       "summe",          "zwischensumme",
     "gesamt", "gesamtsumme", "gesamtbetrag", "gesamtergebnis", "insgesamt",
     "razem",  "celkem",      "toplam",       "Итого",          "ИТОГО",
     "Всего",  "合计",        "合計",         "总计",           "小计",
     "小計"});

/// These also name things: a lump sum, or the balance that follows a deposit.
constexpr auto looser_words_for_total = std::to_array<std::string_view>(
    {"sum", "summa", "suma", "somme", "ergebnis", "balance", "saldo", "solde", "kontostand"});

constexpr auto words_beside_total = std::to_array<std::string_view>(
    {"grand",  "sub",     "sous",      "general",   "général",  "overall",  "net",     "gross",
     "amount", "due",     "opening",   "beginning", "starting", "previous", "closing", "ending",
     "final",  "current", "available", "brought",   "carried",  "forward",  "as",      "of"});

bool is_in_word(char c) { return detail::is_letter(c) || (c & 0x80) != 0; }

/// Cuts the first word off the text; "" if there is none.
std::string_view take_word(std::string_view& text) {
  const auto start = std::find_if(text.begin(), text.end(), is_in_word);
  const auto end = std::find_if_not(start, text.end(), is_in_word);
  text = {end, text.end()};
  return {start, end};
}

bool is_among(std::string_view word, std::span<const std::string_view> words) {
  return std::any_of(words.begin(), words.end(), [&](std::string_view other) {
    return word.size() == other.size() && (word[0] | 0x20) == (other[0] | 0x20) &&
           detail::ascii_lower(word) == other;
  });
}

/// What a cell says about totals. The later is the better sign.
enum class Says {
  none,
  loose,       // "lump sum"
  starts_so,   // "Total Gas Ltd", "Total expenses"
  ends_so,     // "Acme Total"
  only_loose,  // "Balance"
  only,        // "Grand total", "Total for Acme"
};

Says what_it_says(std::string_view cell) {
  Says says = Says::none;
  bool has_other_word = false;
  bool is_strong = false;
  bool is_first = true;
  for (std::string_view word = take_word(cell); !word.empty(); is_first = false) {
    const std::string_view next = take_word(cell);
    if (is_among(word, words_for_total)) {
      if (is_first && detail::ascii_lower(next) == "for") return Says::only;
      is_strong = true;
      says = std::max(says, is_first       ? Says::starts_so
                            : next.empty() ? Says::ends_so
                                           : Says::loose);
    } else if (is_among(word, looser_words_for_total)) {
      says = std::max(says, Says::loose);
    } else {
      has_other_word = has_other_word || !is_among(word, words_beside_total);
    }
    word = next;
  }
  if (says == Says::none || has_other_word) return says;
  return is_strong ? Says::only : Says::only_loose;
}

/// Not a number or a date.
bool is_name(std::string_view cell) {
  return std::any_of(cell.begin(), cell.end(), is_in_word) && !detail::is_digit(cell[0]);
}

constexpr const char* is_no_sum = "looks like a total, but the rows above do not add up to it";

[[noreturn]] void reject_total(const LineReader& lines, Count line, const std::string& why) {
  lines.reject(line, "the row " + why +
                         "; if it is a total, delete it or start it with '# '; if it is data, " +
                         (why.starts_with("is") ? "move it" : "give it another name"));
}

}  // namespace

bool says_only_total(std::string_view cell) { return what_it_says(cell) >= Says::only_loose; }

namespace {

detail::Wide finest_units(Decimal amount) {
  detail::Wide fine = amount.units;
  for (unsigned place = amount.places; place < Amounts::most_places; ++place) fine *= 10;
  return amount.is_negative ? -fine : fine;
}

/// The cell that says "total" most clearly, unless it is known to name data; "" if none does.
std::string_view likeliest_name(std::span<const std::string_view> cells,
                                const std::set<std::string, std::less<>>& of_data) {
  Says says = Says::none;
  std::string_view name;
  for (const std::string_view cell : cells) {
    const Says own = what_it_says(cell);
    if (own <= says || of_data.contains(cell)) continue;
    says = own;
    name = cell;
  }
  return name;
}

}  // namespace

bool Totals::is_total(const LineReader& row, std::span<const std::string_view> others,
                      Decimal amount) {
  const Sum fine = finest_units(amount);
  const std::string_view name = likeliest_name(others, names_of_data_);
  const Says says = name.empty() ? Says::none : what_it_says(name);
  const bool is_sparse = others.size() < fewest_cells_.value_or(0);
  const bool is_bare = is_sparse && others.empty();
  Kept kept{row.line(), fine, amount.units, false, says != Says::none};
  if (says == Says::none && !is_sparse) return keep(row, others, kept), false;

  // A total has one name, or starts with that word. Data may have several, such as an invoice and a
  // customer.
  const bool is_like_data = std::count_if(others.begin(), others.end(), is_name) > 1 &&
                            (!is_sparse || says == Says::none) &&
                            (says != Says::only || name != others[0]);
  const bool is_named_so = says >= Says::only_loose && !is_like_data;
  const bool looks_so = is_bare || (says > Says::loose && !is_like_data);
  const Fit fit = fit_of(fine);
  // Two equal amounts in a row are common, so one row's sum needs a further sign.
  const bool has_further_sign = says == Says::only || says == Says::ends_so ||
                                (says == Says::starts_so && (is_sparse || starts_.size() > 1));
  if ((looks_so && (fit == Fit::several_rows || (fit == Fit::one_row && has_further_sign))) ||
      (is_named_so && fine == 0)) {
    row.note(row.line(), detail::quote(row.row()) + " is left out, as a total");
    constexpr std::size_t most_starts = 256;
    if (starts_.size() == most_starts) starts_.erase(starts_.begin() + 1);
    starts_.push_back(above_);
    has_bare_total_ |= is_bare;
    return true;
  }
  const bool may_be_one = !is_like_data || (says > Says::loose && says != Says::only_loose);
  if ((may_be_one && fit == Fit::several_rows) || (looks_so && fit == Fit::one_row)) {
    reject_total(row, row.line(), "equals the sum above it");
  }
  if (is_named_so || (looks_so && (fit == Fit::nearly || says == Says::ends_so)) ||
      (is_bare && has_bare_total_)) {
    reject_total(row, row.line(), is_no_sum);
  }
  kept.must_not_be_last = looks_so && std::count(name.begin(), name.end(), ' ') == 1;
  constexpr std::size_t most_names = 1000;
  if (says > Says::loose && names_of_data_.size() < most_names) {
    names_of_data_.emplace(name);
    row.note(row.line(), detail::quote(name) + " is read as data, and not as a total");
  }
  keep(row, others, kept);
  return false;
}

Totals::Fit Totals::fit_of(Sum amount) const {
  const auto size = [](Sum sum) { return std::min(sum, -sum); };
  Fit best = Fit::none;
  for (const Above& start : starts_) {
    const Count rows = above_.rows - start.rows;
    for (const Sum sum : {above_.amounts - start.amounts, above_.stock - start.stock}) {
      if (rows == 0 || amount == 0) continue;
      if (sum == amount) best = std::max(best, rows > 1 ? Fit::several_rows : Fit::one_row);
      if (size(size(sum) - size(amount)) <= size(amount) / 100) best = std::max(best, Fit::nearly);
    }
  }
  return best;
}

void Totals::keep(const LineReader& row, std::span<const std::string_view> others, Kept kept) {
  // A pivot table has a subtotal above its rows, and those leave the first cell empty.
  if (row.row().find_first_of(",;\t") != 0) {
    group_ = {kept.line, kept.amount};
  } else if (group_.rest -= kept.amount;
             group_.rest == 0 && kept.line > group_.line + 1 && group_.line > 0) {
    reject_total(row, group_.line, "equals the sum below it");
  }
  fewest_cells_ = std::min(fewest_cells_.value_or(others.size()), others.size());
  kept.has_name = std::any_of(others.begin(), others.end(), is_name);
  last_ = kept;
  if (kept.amount == 0) return;
  if (above_.rows++ == 0) first_ = kept;
  above_.amounts += kept.amount;
  above_.stock += kept.amount;
}

void Totals::set_supply(Count supply) { above_.stock += last_.amount * (Sum{supply} - 1); }

/// Small or round amounts often add up by chance, as 100, 200 and 300 do. Three digits seldom do.
void Totals::finish(const LineReader& lines) const {
  if (last_.must_not_be_last) reject_total(lines, last_.line, is_no_sum);
  for (const Kept& end : {first_, last_}) {
    if (above_.rows < 3 || end.amount == 0 || 2 * end.amount != above_.amounts || !end.has_name) {
      continue;
    }
    Count digits = end.units;
    while (digits % 10 == 0) digits /= 10;
    if (end.says_total || digits > 100) {
      reject_total(lines, end.line, "is the sum of all the others");
    }
    lines.note(end.line, "the row is the sum of all the others, and is read as data");
  }
}

}  // namespace stones::app
