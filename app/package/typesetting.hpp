#pragma once

#include <string>
#include <string_view>

#include "stones/types.hpp"

namespace stones::app {

/// How a statement is written: as TeX, or as plain text.
class Typesetter {
 public:
  explicit Typesetter(bool is_tex) : is_tex_(is_tex) {}

  /// What a user wrote.
  [[nodiscard]] std::string text(std::string_view written) const;

  /// For use within mathematics. A large round one is written with a power of 10.
  [[nodiscard]] std::string number(Pile value) const;

  /// One of our own sentences, in which numbers and formulas are words without spaces.
  [[nodiscard]] std::string prose(std::string_view sentence) const;

 private:
  [[nodiscard]] std::string formula(std::string_view written) const;

  bool is_tex_;
};

}  // namespace stones::app
