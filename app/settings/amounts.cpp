#include "settings/amounts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "arithmetic.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {

Mark Amounts::likely_mark(std::string_view figure, bool commas_separate) const {
  // Those who write decimal commas separate by other means. Where amounts have three places or
  // more, three digits are decimals.
  const bool has_comma = figure.find(',') != std::string_view::npos;
  if (has_comma && commas_separate) return Mark::point;
  if (places < 3) return Mark::unknown;
  return has_comma ? Mark::comma : Mark::point;
}

Decimal Amounts::read(std::string_view text) const {
  const Spelling spelling(text);
  const Mark proven = spelling.proven_mark();
  return spelling.read(proven != Mark::unknown ? proven
                       : spelling.is_figure()  ? likely_mark(text, true)
                                               : likely_mark("", true));
}

Pile Amounts::parse(std::string_view text) const {
  const Amount units = parse_signed(text);
  if (units < 0) throw InputError(detail::quote(text) + " is negative; numbers start at 0");
  return static_cast<Pile>(units);
}

Amount Amounts::parse_signed(std::string_view text) const {
  // Among whole amounts, 1,00 is a slip and no decimal comma.
  const bool is_slip = places == 0 && Spelling(text).proven_mark() == Mark::comma;
  if (may_have_places && !is_slip) return signed_units_of(read(text));
  return text.starts_with('-') ? signed_units_of(parse_signed_decimal(text)) : parse_number(text);
}

Amount Amounts::signed_units_of(Decimal amount) const { return to_units(amount, places); }

Pile Amounts::units_of(Decimal amount) const {
  if (!amount.is_negative) return static_cast<Pile>(to_units(amount, places));
  throw InputError(
      fmt::format("'-{}' is negative; only solve and path take such a pile, and only if a take is",
                  to_string(amount.units, amount.places)));
}

char* Amounts::put_point(char* out, char* end) const {
  const auto zeros = static_cast<std::ptrdiff_t>(
      detail::subtract_to_zero(places + 1, static_cast<Pile>(end - out)));
  std::copy_backward(out, end, end + zeros);
  std::fill_n(out, zeros, '0');
  end += zeros;
  *(std::copy_backward(end - places, end, end + 1) - 1) = '.';
  return end + 1;
}

std::string Amounts::spell_stones(Amount units) const {
  return spell(units) + (places > 0 ? "" : units == 1 ? " stone" : " stones");
}

std::string negative_cost(std::string_view text) {
  return "the cost " + detail::quote(text) + " is negative; costs start at 0";
}

}  // namespace stones::app
