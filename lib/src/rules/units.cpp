// Decimals as whole numbers of their last place.
#include "arithmetic.hpp"
#include "stones/errors.hpp"
#include "stones/number.hpp"
#include "text.hpp"

namespace stones {

Amount to_units(Decimal number, unsigned places) {
  Amount units = number.is_negative ? -Amount{number.units} : number.units;
  for (; number.places > places && units % 10 == 0; --number.places) units /= 10;
  const auto written = [&, own = units] { return "'" + to_string(own, number.places) + "'"; };
  if (number.places > places) {
    throw InputError(written() + " is finer than the unit, " + to_string(1, places) +
                     ", and nothing is rounded; use --decimals " + std::to_string(number.places));
  }
  for (unsigned place = number.places; place < places; ++place) units *= 10;  // Below 2^64 * 10^18.
  if (detail::size_of(units) <= detail::max_u64) return units;
  throw InputError(written() + " is too large; the largest amount is " +
                   to_string(detail::max_u64, places));
}

std::string to_string(Amount units, unsigned places) {
  if (places == 0) return detail::digits_of(units);
  std::string text = detail::digits_of(detail::size_of(units));
  if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
  text.insert(text.size() - places, 1, '.');
  return units < 0 ? '-' + text : text;
}

}  // namespace stones
