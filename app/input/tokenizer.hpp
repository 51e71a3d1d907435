#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/scanner.hpp"

namespace stones::app {

/// The layout of a file of numbers, however it was saved: lines, separators, comments and quotes.
class Tokenizer {
 public:
  explicit Tokenizer(Source text) : text_(std::move(text)) {}

  /// Takes a line in the contest's exact layout. It mixes with no other way of reading.
  std::optional<std::uint64_t> take_strict_line();

  /// Goes to the next token; false at the end of the input.
  bool find_token() {
    while (!find_token_in_line()) {
      const int c = text_.peek();
      if (c == Scanner::end) return false;
      if (c == '\r' || !after_return_) ++line_;
      after_return_ = c == '\r';
      delimiters_ = 0;
      text_.skip();
    }
    return true;
  }

  /// Goes to the next token, or else to the end of the line, and never waits beyond that.
  bool find_token_in_line() {
    const int c = text_.peek();
    if (c == '\n' || c == '\r') return false;
    after_return_ = false;
    return (c >= '0' && c <= '9') || skip_separators();
  }

  /// The fast path: takes the token if it is a few digits and a space or line break.
  std::optional<std::uint64_t> take_plain_number();

  /// The fastest path, after a token: appends the plain numbers that follow and are at hand,
  /// until there are `size`.
  void take_plain_numbers(std::vector<std::uint64_t>& numbers, std::size_t size);

  /// Takes the token, without its quotes.
  std::string take_token();

  /// Whether the rest of the line is a title.
  bool is_at_title();

  /// The rest of the line, if it is short and has only digits, spaces and commas. Otherwise "".
  std::string_view digits_in_line();

  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] bool is_at_first_token() const { return token_line_ != line_; }

  /// Whether no line so far has had a second token.
  [[nodiscard]] bool is_one_column() const { return is_one_column_; }

  /// How many cells the commas, semicolons and tabs of this line have begun so far.
  [[nodiscard]] std::uint64_t cells_in_line() const { return delimiters_ + 1; }

  /// What follows, if that is a no-break space or, with `commas`, a comma, and then exactly three
  /// digits. Otherwise "".
  std::string thousands_ahead(bool commas);

  /// Takes the rest of the line, whatever its quotes.
  std::string take_line();

  [[nodiscard]] std::string where() const;
  [[noreturn]] void reject(const std::string& why) const;

 private:
  bool skip_separators();
  bool at_spreadsheet_error();
  std::string_view ahead_until(std::string_view stops, std::size_t most);
  void count_token();
  void skip_closing_control_z();
  std::string_view character();
  std::size_t separator_length();
  void take_character(std::string& token);

  Scanner text_;
  std::uint64_t line_ = 1;
  std::uint64_t token_line_ = 0;  // That of the last token taken.
  std::uint64_t delimiters_ = 0;
  bool is_one_column_ = true;
  bool after_return_ = false;
  bool after_strict_line_ = false;
};

}  // namespace stones::app
