// sum = product {("+" | "-") product}      signed = ["+" | "-"] power
// product = signed {("*" | "/") signed}    power = (number | letter | "(" sum ")") ["^" signed]
#include <algorithm>

#include "arithmetic.hpp"
#include "rules/formula.hpp"
#include "stones/errors.hpp"
#include "stones/number.hpp"
#include "text.hpp"

namespace stones {
namespace detail {
namespace {

using Fault = Formula::Fault;

Fraction value_of(std::string_view digits) {
  Fraction value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return value;
}

/// What is known of the decimal points of a text, and what it turns out to have.
struct Points {
  bool are_decimal = false;
  Signed most_places = 0;
};

class FormulaParser {
 public:
  FormulaParser(std::string_view text, bool letters, Points& points)
      : rest_(text), letters_(letters), points_(points) {}

  Formula whole() {
    Formula formula = sum();
    if (!trim(rest_).empty()) reject_form();
    return formula;
  }

 private:
  Formula sum() {
    Formula total = product();
    while (true) {
      const bool minus = eat_operator("-");
      if (!minus && !eat_operator("+")) return total;
      if (trim(rest_).starts_with('+') || trim(rest_).starts_with('-')) reject_form();
      total = add(total, multiply(product(), {{minus ? -1 : 1}}));
    }
  }

  Formula product() {
    Formula total = signed_power();
    while (true) {
      const bool dividing = eat_operator("/");
      if (!dividing && !eat_operator("*")) return total;
      total = dividing ? divide(total, signed_power()) : multiply(total, signed_power());
    }
  }

  Formula signed_power() {
    if (depth_++ > Formula::max_depth) throw Fault{"nests more than 32 deep"};
    const bool minus = eat_operator("-") || eat_operator("\xE2\x88\x92");
    if (!minus) eat_operator("+");
    Formula value = operand();
    if (eat_operator("^") || eat_operator("**")) value = raise(value, signed_power());
    --depth_;
    return minus ? multiply(value, {{-1}}) : value;
  }

  Formula operand() {
    if (eat_operator("(")) {
      Formula inner = sum();
      if (!eat_operator(")")) reject_form();
      return inner;
    }
    if (const std::string word = ascii_lower(peek_word()); !word.empty()) {
      if (!letters_ || word == "e") reject_form();
      if (word.size() > 1) throw Fault{"has the unknown word " + quote(word)};
      rest_.remove_prefix(1);
      return {{0, 1}, word[0]};
    }
    const std::string_view start = rest_;
    const Fraction value = number();
    if (letters_ && ascii_lower(peek_word()) == "k") {
      const std::string amount = escape(start.substr(0, start.size() - rest_.size()), 30);
      const Fraction thousands = value * 1000;
      throw Fault{"is ambiguous: " + amount + "k could mean " +
                  std::to_string(whole_value({{thousands}})) + " or " + amount +
                  "*k; write one of those"};
    }
    return {{value}};
  }

  Fraction number() {
    const std::string whole = grouped_digits();
    std::string decimals = eat(".") ? digits() : "";
    if (whole.empty() && decimals.empty()) reject_form();
    const bool scaled = eat("e") || eat("E");
    const bool could_be_thousands = decimals.size() == 3 &&
                                    whole.find_first_not_of('0') != std::string::npos && !scaled &&
                                    !points_.are_decimal;
    const std::string all = whole + decimals;
    decimals.erase(decimals.find_last_not_of('0') + 1);
    if (could_be_thousands) {
      throw Fault{"is ambiguous: it could mean " +
                  escape(decimals.empty() ? whole : whole + "." + decimals, 30) + " or " +
                  escape(all, 30) + "; write it without the point, or with a fourth place"};
    }
    // Trailing zeros count in the exponent, so that they cannot overflow the digits.
    const std::string_view significant =
        std::string_view(all).substr(0, all.find_last_not_of('0') + 1);
    const Signed exponent = (scaled ? read_exponent() : 0) + static_cast<Signed>(whole.size()) -
                            static_cast<Signed>(significant.size());
    points_.most_places = std::max(points_.most_places,
                                   static_cast<Signed>(all.size() - significant.size()) - exponent);
    return significant.empty() ? 0 : value_of(significant) * Fraction(10).power(exponent);
  }

  Signed read_exponent() {
    const bool minus = eat("-");
    if (!minus) eat("+");
    const std::string found = digits();
    if (found.empty()) reject_form();
    return value_of(found).top() * (minus ? -1 : 1);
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
      const std::size_t gap = rest_.starts_with(',') ? 1 : no_break_space_length(rest_);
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

  [[nodiscard]] std::string_view peek_word() const {
    return {rest_.begin(), std::find_if_not(rest_.begin(), rest_.end(), is_letter)};
  }

  bool eat(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  bool eat_operator(std::string_view symbol) {
    rest_ = trim(rest_);
    return eat(symbol);
  }

  [[noreturn]] void reject_form() const {
    throw Fault{letters_ ? "is not a number or a formula; write one like 25, 2^k-1 or k*(k+1)/2"
                         : "is not a number; write one like 37, 1_000, 1e6, 2^40 or 10^18+9"};
  }

  std::string_view rest_;
  bool letters_;
  Points& points_;
  int depth_ = 0;
};

Formula read_formula(std::string_view text, bool letters, Points& points) {
  text = trim(text);
  if (text.find_first_not_of("0123456789-/ ") == std::string_view::npos && !text.empty()) {
    const std::size_t joint = text.find_first_of("-/");
    if (joint != std::string_view::npos && is_digit(text[0])) {
      throw Fault{
          "is not a number, but looks like a date or a range; write a range as 1..3, and "
          "arithmetic in parentheses"};
    }
  }
  try {
    return FormulaParser(text, letters, points).whole();
  } catch (const Fraction::Overflow&) {
    throw Fault{
        "is too large, or too fine; numbers go up to 2^64-1, and the steps of a formula up to "
        "2^120"};
  }
}

Decimal decimal_value(std::string_view text, bool is_decimal, bool may_be_negative) {
  constexpr unsigned most_places = 18;
  Points points{is_decimal};
  Formula number = read_formula(text, false, points);
  Fraction& value = number.coefficients[0];
  const bool is_negative = may_be_negative && value.top() < 0;
  if (is_negative) value = value * -1;
  unsigned places = 0;
  // The value is at most 2^64 whenever it is multiplied, and has a divisor of 10^18, so the product
  // fits.
  const auto needs_place = [&] {
    if (value.top() < 0 || value.top() / value.bottom() > max_u64) return false;
    return !value.is_whole() || (places < points.most_places && value.top() <= max_u64 / 10);
  };
  if (Fraction(10).power(most_places).top() % value.bottom() != 0) {
    throw Fault{"has no exact value with 18 decimal places"};
  }
  for (; places < most_places && needs_place(); ++places) value = value * 10;
  return {is_negative ? -Amount{whole_value(number)} : whole_value(number), places};
}

/// Returns read(), and puts the text before any fault of it.
template <class Read>
auto reading(std::string_view text, const Read& read) {
  if (trim(text).empty()) throw InputError("a number is empty; write one such as 37");
  try {
    return read();
  } catch (const Fault& fault) {
    throw InputError(fault.about(text));
  } catch (const Fraction::Overflow&) {
    throw InputError(Fault{"is too large"}.about(text));
  }
}

}  // namespace

Formula parse_formula(std::string_view text, bool letters) {
  Points points;
  return read_formula(text, letters, points);
}

std::string Formula::Fault::about(std::string_view text) const {
  constexpr std::size_t longest = 132;  // A program has room to say where the text came from.
  const std::size_t room = std::clamp<std::size_t>(subtract_to_zero(longest, why.size()), 12, 60);
  return escape('\'' + escape(text, room) + "' " + why, longest + 6);
}

}  // namespace detail

std::uint64_t parse_number(std::string_view text) {
  if (const auto plain = detail::plain_value(text)) return *plain;
  return detail::reading(text,
                         [&] { return detail::whole_value(detail::parse_formula(text, false)); });
}

Decimal parse_decimal(std::string_view text, bool is_decimal) {
  if (const auto plain = detail::plain_value(text)) return {*plain, 0};
  return detail::reading(text, [&] { return detail::decimal_value(text, is_decimal, false); });
}

Decimal parse_signed_decimal(std::string_view text, bool is_decimal) {
  if (const auto plain = detail::plain_value(text)) return {*plain, 0};
  return detail::reading(text, [&] { return detail::decimal_value(text, is_decimal, true); });
}

}  // namespace stones
