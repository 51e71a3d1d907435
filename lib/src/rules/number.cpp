#include "stones/number.hpp"

#include <algorithm>
#include <string>

#include "arithmetic.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones {
namespace {

using detail::Wide;

// Values stick here. It is so far above 2^64 that no offset below it hides an overflow that
// matters, and so far below 2^128 that one more digit cannot wrap.
constexpr Wide ceiling = Wide{1} << 120;

Wide times(Wide a, Wide b) { return b != 0 && a > ceiling / b ? ceiling : a * b; }

Wide value_of(std::string_view digits) {
  Wide value = 0;
  for (const char digit : digits) {
    value = std::min(value * 10 + static_cast<unsigned>(digit - '0'), ceiling);
  }
  return value;
}

Wide power(Wide base, Wide exponent) {
  Wide value = 1;
  // After 128 factors the value is 0, 1 or the ceiling for good.
  for (Wide done = 0; done < std::min<Wide>(exponent, 128); ++done) value = times(value, base);
  return value;
}

class NumberParser {
 public:
  explicit NumberParser(std::string_view text) : text_(text), rest_(detail::trim(text)) {}

  std::uint64_t parse() {
    if (rest_.empty()) throw InputError("a number is empty; write a whole number such as 37");
    const bool negative = eat("-") || eat("\xE2\x88\x92");
    if (!negative) eat("+");
    const Wide value = magnitude();
    if (!rest_.empty()) reject_form();
    if (negative) reject_negative();
    if (fractional_) reject("is fractional; write a whole number");
    if (value > detail::max_u64) reject_size();
    return static_cast<std::uint64_t>(value);
  }

 private:
  Wide magnitude() {
    const std::string whole = grouped_digits();
    if (eat("^") || eat("**")) return with_offset(raised(whole));

    const std::string fraction = eat(".") ? digits() : "";
    if (whole.empty() && fraction.empty()) reject_form();
    if (eat("e") || eat("E")) return with_offset(scaled(whole, fraction));
    if (fraction.size() == 3 && !whole.empty() && rest_.empty()) reject_point(whole, fraction);
    fractional_ = value_of(fraction) != 0;
    return value_of(whole);
  }

  Wide raised(const std::string& base_digits) {
    if (base_digits.empty()) reject_form();
    const Wide base = value_of(base_digits);
    const bool inverse = eat("-");
    const Wide exponent = required_number();
    if (base == 0 && (inverse || exponent == 0)) reject("has no value; write a whole number");
    fractional_ = inverse && base > 1 && exponent > 0;
    return power(base, exponent);
  }

  Wide scaled(const std::string& whole, const std::string& fraction) {
    const bool inverse = eat("-");
    if (!inverse) eat("+");
    const Wide exponent = required_number();
    const std::string all = whole + fraction;
    if (!inverse && exponent >= fraction.size()) {
      return times(value_of(all), power(10, exponent - fraction.size()));
    }
    const Wide decimals = inverse ? fraction.size() + exponent : fraction.size() - exponent;
    const auto point = all.size() - static_cast<std::size_t>(std::min<Wide>(decimals, all.size()));
    fractional_ = value_of(all.substr(point)) != 0;
    return value_of(all.substr(0, point));
  }

  Wide with_offset(Wide value) {
    if (eat("+")) return value + required_number();
    if (!eat("-")) return value;
    const Wide offset = required_number();
    if (value == ceiling || fractional_) return value;
    if (offset > value) reject_negative();
    return value - offset;
  }

  Wide required_number() {
    const std::string found = digits();
    if (found.empty()) reject_form();
    return value_of(found);
  }

  /// Digits, which single underscores may separate.
  std::string digits() {
    std::string found;
    while (digits_at(0) > 0 || (!found.empty() && rest_.starts_with('_') && digits_at(1) > 0)) {
      if (rest_[0] != '_') found += rest_[0];
      rest_.remove_prefix(1);
    }
    return found;
  }

  /// Digits, or thousands that commas or no-break spaces separate.
  std::string grouped_digits() {
    std::string found = digits();
    if (found.empty() || found.size() > 3 || found[0] == '0') return found;
    while (true) {
      const std::size_t gap = rest_.starts_with(',') ? 1 : detail::no_break_space_length(rest_);
      if (gap == 0 || digits_at(gap) != 3) return found;
      found += rest_.substr(gap, 3);
      rest_.remove_prefix(gap + 3);
    }
  }

  /// How many digits start at `offset`, counting no further than four.
  [[nodiscard]] std::size_t digits_at(std::size_t offset) const {
    const std::string_view ahead = rest_.substr(offset, 4);
    return std::min(ahead.find_first_not_of("0123456789"), ahead.size());
  }

  bool eat(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  [[noreturn]] void reject(const std::string& why) const {
    throw InputError(detail::quote(text_) + " " + why);
  }
  [[noreturn]] void reject_form() const {
    reject("is not a number; write one like 37, 1_000, 1e6, 2^40 or 10^18+9");
  }
  [[noreturn]] void reject_negative() const { reject("is negative; numbers start at 0"); }
  [[noreturn]] void reject_size() const {
    reject("is too large; the largest number is 2^64-1 = 18446744073709551615");
  }
  [[noreturn]] void reject_point(const std::string& whole, const std::string& fraction) const {
    const std::string kept = fraction.substr(0, fraction.find_last_not_of('0') + 1);
    const std::string decimal = kept.empty() ? whole : whole + "." + kept;
    reject("is ambiguous: it could mean " + detail::escape(decimal, 30) + " or " +
           detail::escape(whole + fraction, 30) + "; write it without the point");
  }

  std::string_view text_;
  std::string_view rest_;
  bool fractional_ = false;
};

}  // namespace

std::uint64_t parse_number(std::string_view text) { return NumberParser(text).parse(); }

}  // namespace stones
