#pragma once

#include <optional>
#include <string>

#include "contest/scanner.hpp"

namespace stones::app {

/// Reads a solution's output as tokens between white space, in constant memory. As on a judge,
/// it is read as bytes.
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

  /// Output that cannot be read is malformed, and so is a token that is far longer than `wanted`.
  Token next(std::size_t wanted = 0);

 private:
  Token read_token(std::size_t longest);
  std::optional<Token> read_encoding();

  Scanner text_;
  bool has_started_ = false;
};

}  // namespace stones::app
