#include "contest/submission.hpp"

#include <algorithm>
#include <utility>

#include "failure.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

constexpr std::size_t longest_gap = 64 << 20;  // Endless white space needs a verdict too.

bool is_plain_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text[0] != '0' && std::all_of(text.begin(), text.end(), detail::is_digit);
}

}  // namespace

std::string Submission::Token::shown() const {
  if (kind == Kind::missing) return "the end of the output";
  return kind == Kind::integer ? detail::escape(text, 60) : text;
}

Submission::Submission(Source bytes) : text_(std::move(bytes)) {}

Submission::Token Submission::next(std::size_t wanted) {
  try {
    if (std::optional<Token> mark = read_encoding()) return *mark;
    return read_token(wanted + max_token_bytes);
  } catch (const Failure& failure) {
    return {Token::Kind::malformed, std::string("nothing (") + failure.what() + ")", std::nullopt};
  }
}

std::optional<Submission::Token> Submission::read_encoding() {
  if (std::exchange(has_started_, true)) return std::nullopt;
  const std::string_view start = text_.ahead(3);
  const bool is_utf16 = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") ||
                        (start.size() > 1 && (start[0] == 0) != (start[1] == 0));
  if (!is_utf16 && start != "\xEF\xBB\xBF") return std::nullopt;
  return Token{
      Token::Kind::malformed,
      std::string(is_utf16 ? "UTF-16 text" : "a byte order mark") + ", which judges reject",
      std::nullopt};
}

Submission::Token Submission::read_token(std::size_t longest) {
  const auto is_gap = [&] {
    const int c = text_.peek();
    return detail::is_space(c) || (c == 0x1A && text_.peek(1) == Scanner::end);  // Ctrl-Z.
  };
  for (std::size_t gap = 0; is_gap(); ++gap, text_.skip()) {
    if (gap == longest_gap) return {Token::Kind::malformed, "64 MiB of white space", std::nullopt};
  }
  std::string text;
  for (; text_.peek() != Scanner::end && !is_gap() && text.size() <= longest; text_.skip()) {
    text += static_cast<char>(text_.peek());
  }
  if (text.empty()) return {Token::Kind::missing, "", std::nullopt};
  if (text.size() > longest || !is_plain_integer(text)) {
    return {Token::Kind::malformed, detail::quote(text) + ", not a plain integer", std::nullopt,
            text};
  }
  return {Token::Kind::integer, text, detail::plain_value(text), text};
}

}  // namespace stones::app
