#pragma once

#include <array>
#include <string>
#include <string_view>

#include "digits.hpp"
#include "settings/spelling.hpp"
#include "stones/types.hpp"

namespace stones::app {

/// How piles and takes are written. The solver counts them in units of the last decimal place.
struct Amounts {
  static constexpr unsigned most_places = 18;
  static constexpr std::size_t most_characters = 21;

  unsigned places = 0;
  bool is_stated = false;        ///< By --decimals.
  bool may_have_places = false;  ///< Whether the command knows decimals at all.

  /// The decimal mark of a figure such as 1,250 or 1.250, where no other amount shows it.
  [[nodiscard]] Mark likely_mark(std::string_view figure, bool commas_separate) const;

  /// An argument's amount, with its own places. Throws InputError.
  [[nodiscard]] Decimal read(std::string_view text) const;

  /// All throw InputError for an amount that is too fine or too large, and the first two for a
  /// negative one. Nothing is rounded.
  [[nodiscard]] Pile parse(std::string_view text) const;
  [[nodiscard]] Pile units_of(Decimal amount) const;
  [[nodiscard]] Amount parse_signed(std::string_view text) const;
  [[nodiscard]] Amount signed_units_of(Decimal amount) const;

  /// Writes at most most_characters, and returns the end.
  char* put(char* out, Pile units) const {
    char* const end = detail::put_digits(out, units);
    return places == 0 ? end : put_point(out, end);
  }

  [[nodiscard]] std::string spell(Amount units) const { return to_string(units, places); }

  /// "37 stones", or with decimals the bare amount.
  [[nodiscard]] std::string spell_stones(Amount units) const;

 private:
  char* put_point(char* out, char* end) const;
};

/// An amount's text, for where a std::string would cost as much as the answer.
class Spelled {
 public:
  explicit Spelled(Pile units, const Amounts& amounts = {})
      : size_(static_cast<std::size_t>(amounts.put(text_.data(), units) - text_.data())) {}

  operator std::string_view() const { return {text_.data(), size_}; }

 private:
  std::array<char, Amounts::most_characters> text_;
  std::size_t size_;
};

/// The message about such a cost.
std::string negative_cost(std::string_view text);

}  // namespace stones::app
