#pragma once

#include <string>
#include <string_view>

#include "settings/spelling.hpp"
#include "stones/types.hpp"

namespace stones::app {

/// How piles and takes are written. The solver counts them in units of the last decimal place, and
/// they are scaled only here.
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
  char* put(char* out, Pile units) const;

  [[nodiscard]] std::string spell(Amount units) const;

  /// "37 stones", or with decimals the bare amount.
  [[nodiscard]] std::string spell_stones(Amount units) const;
};

/// Throws InputError if the cost, which was written as `text`, is negative.
Decimal checked_cost(Decimal cost, std::string_view text);

}  // namespace stones::app
