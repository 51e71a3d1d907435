#pragma once

#include <string>
#include <string_view>

#include "stones/number.hpp"

namespace stones::app {

/// What stands before the decimals. The other of the two may group thousands.
enum class Mark { unknown, point, comma };

/// The text without the blanks and invisible marks around it.
std::string_view without_blanks(std::string_view text);

/// An amount as people write it, in a cell, a list or an argument: a formula, or a figure such as
/// `$1,173.76`, `1 173,76 €`, `4.25 SEK`, `(45.50)` or `45.50-`.
class Spelling {
 public:
  /// `text` must outlive it.
  explicit Spelling(std::string_view text);

  /// Whether it has no more than the dash that accountants write for nothing.
  [[nodiscard]] bool is_blank() const { return is_blank_; }
  [[nodiscard]] bool is_figure() const { return !with_point_.empty() || !with_comma_.empty(); }
  [[nodiscard]] std::string_view currency() const { return currency_; }

  /// The mark, if the figure can be read with only one.
  [[nodiscard]] Mark proven_mark() const;

  /// Whether each mark gives it another value, as for `1,250`.
  [[nodiscard]] bool needs_mark() const;

  /// Throws InputError if it has no one value with that mark.
  [[nodiscard]] Decimal read(Mark mark) const;

 private:
  std::string_view text_;
  std::string_view currency_;
  bool is_negative_ = false;
  bool is_blank_ = false;
  std::string with_point_;  // The plain number under each mark; empty if there is none.
  std::string with_comma_;
};

}  // namespace stones::app
