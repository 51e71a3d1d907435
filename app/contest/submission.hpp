#pragma once

#include <optional>
#include <string>

#include "contest/scanner.hpp"

namespace stones::app {

/// Reads a solution's output as tokens between white space, in constant memory.
class Submission {
 public:
  struct Token {
    enum class Kind { missing, malformed, integer };

    Kind kind;
    std::string text;            ///< An integer as written, or what is malformed.
    std::optional<Count> value;  ///< Of an integer from 0 to 2^64-1.
    std::string written{};       ///< The token as it stands, if there is one.

    /// How a verdict shows it.
    [[nodiscard]] std::string shown() const;
  };

  explicit Submission(Source bytes);

  /// Output that cannot be read is malformed.
  Token next();

 private:
  Token read_token();

  Scanner text_;
};

}  // namespace stones::app
