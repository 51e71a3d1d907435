#include "settings/spelling.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using Signs = std::span<const std::string_view>;

constexpr std::array<std::string_view, 12> blanks{
    " ",      "\t",     "\u00A0", "\u202F", "\u2009",       "\u200B",
    "\u200E", "\u200F", "\uFEFF", "\u2060", "\xE2\x80\xAC", "\xE2\x80\xAD"};
constexpr std::array<std::string_view, 6> minus_signs{"-",      "\u2212", "\u2010",
                                                      "\u2011", "\u2013", "\u2014"};
constexpr std::array<std::string_view, 6> thousands_gaps{" ",      "\u00A0", "\u202F",
                                                         "\u2009", "'",      "\u2019"};

/// Those of ISO 4217 that are much used. Any other three letters may be a scale or a month.
constexpr auto currency_codes = std::to_array<std::string_view>(
    {"AED", "ARS", "AUD", "BDT", "BGN", "BRL", "CAD", "CHF", "CLP", "CNY", "CZK", "DKK",
     "EGP", "EUR", "GBP", "HKD", "HUF", "IDR", "ILS", "INR", "ISK", "JPY", "KES", "KRW",
     "KZT", "MXN", "MYR", "NGN", "NOK", "NZD", "PHP", "PKR", "PLN", "QAR", "RON", "RSD",
     "RUB", "SAR", "SEK", "SGD", "THB", "TRY", "TWD", "UAH", "USD", "VND", "ZAR"});

/// Cuts one of the signs off either end of the text, and returns it.
std::string_view cut_off(std::string_view& text, Signs signs) {
  for (const std::string_view sign : signs) {
    if (text.starts_with(sign)) {
      text.remove_prefix(sign.size());
    } else if (text.ends_with(sign)) {
      text.remove_suffix(sign.size());
    } else {
      continue;
    }
    return sign;
  }
  return "";
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// The figure with a point and no thousands, or "" if it cannot be read with this decimal mark.
std::string plain_figure(std::string_view text, char mark) {
  std::string plain(take_digits(text));
  std::string_view gap = mark == '.' ? "," : ".";
  for (const std::string_view other : thousands_gaps) gap = text.starts_with(other) ? other : gap;
  if (text.starts_with(gap) && (plain.empty() || plain.size() > 3 || plain[0] == '0')) return "";
  while (text.starts_with(gap)) {
    text.remove_prefix(gap.size());
    const std::string_view group = take_digits(text);
    const bool is_indian = group.size() == 2 && gap == "," && text.starts_with(gap);  // 1,23,456
    if (group.size() != 3 && !is_indian) return "";
    plain += group;
  }
  if (text.size() > 1 && text[0] == mark && (mark == '.' || !plain.empty())) {
    text.remove_prefix(1);
    plain.append(".").append(take_digits(text));
  }
  return text.empty() ? plain : "";
}

}  // namespace

std::string_view without_blanks(std::string_view text) {
  const auto is_plain = [](char c) { return c > ' ' && c < 0x7F; };
  while (!text.empty() && !(is_plain(text.front()) && is_plain(text.back())) &&
         !cut_off(text = detail::trim(text), blanks).empty()) {
  }
  return text;
}

Spelling::Spelling(std::string_view text) : text_(without_blanks(text)) {
  // The sign and the currency stand in either order: -$5, $-5, ($5), $(5), 5- €.
  std::string_view rest = text_;
  bool has_sign = false;
  for (int round = 0; round < 2; ++round) {
    if (currency_.empty()) currency_ = cut_off(rest, detail::currency_signs);
    if (currency_.empty() && std::any_of(rest.begin(), rest.end(), detail::is_letter)) {
      currency_ = cut_off(rest, currency_codes);
    }
    rest = without_blanks(rest);
    if (has_sign) break;
    const bool is_enclosed = rest.starts_with('(') && rest.ends_with(')');
    if (is_enclosed) rest = rest.substr(1, rest.size() - 2);
    is_negative_ = is_enclosed || !cut_off(rest, minus_signs).empty();
    has_sign = is_negative_ || rest.starts_with('+');
    rest = without_blanks(rest.substr(has_sign && !is_negative_ ? 1 : 0));
  }
  is_blank_ = rest.empty() && (has_sign || currency_.empty() || !detail::is_letter(currency_[0]));
  with_point_ = plain_figure(rest, '.');
  with_comma_ = plain_figure(rest, ',');
  // Where these signs lead a figure, a comma groups its thousands.
  for (const std::string_view sign : {"$", "\u00A3", "\u00A5", "\u20B9"}) {
    const bool leads = currency_ == sign && text_.find(sign) < text_.find(',');
    if (leads && needs_mark() && rest.find(',') != std::string_view::npos) with_comma_.clear();
  }
}

Mark Spelling::proven_mark() const {
  if (with_point_.empty() == with_comma_.empty()) return Mark::unknown;
  return with_comma_.empty() ? Mark::point : Mark::comma;
}

bool Spelling::needs_mark() const {
  return proven_mark() == Mark::unknown && with_point_ != with_comma_;
}

Decimal Spelling::read(Mark mark) const {
  if (!is_figure()) return parse_signed_decimal(text_, mark == Mark::point);
  const auto reject = [&](const std::string& why) {
    throw InputError(detail::quote(text_) + " " + why);
  };
  if (mark == Mark::unknown && needs_mark()) {
    auto [fraction, whole] = std::minmax({with_point_, with_comma_});  // '.' is below a digit.
    fraction.erase(fraction.find_last_not_of('0') + 1);
    if (fraction.ends_with('.')) fraction.pop_back();
    reject("is ambiguous: it could mean " + fraction + " or " + whole +
           "; write it with a fourth place, or without the mark");
  }
  if (mark == Mark::unknown) mark = proven_mark();
  const std::string& plain = mark == Mark::comma ? with_comma_ : with_point_;
  if (plain.empty()) reject("does not have the decimal mark of the other amounts; use one for all");
  Decimal amount = parse_decimal(plain, true);
  amount.is_negative = is_negative_ && amount.units > 0;
  return amount;
}

}  // namespace stones::app
