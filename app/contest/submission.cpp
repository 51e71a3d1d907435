#include "contest/submission.hpp"

#include <algorithm>
#include <utility>

#include "failure.hpp"
#include "input/encoding.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

constexpr std::size_t longest_gap = 64 << 20;  // Endless white space needs a verdict too.

bool is_plain_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text.size() <= max_token_bytes && text[0] != '0' &&
         std::all_of(text.begin(), text.end(), detail::is_digit);
}

}  // namespace

std::string Submission::Token::shown() const {
  if (kind == Kind::missing) return "the end of the output";
  return kind == Kind::integer ? detail::escape(text, 60) : text;
}

Submission::Submission(Source bytes) : text_(decode(std::move(bytes))) {}

Submission::Token Submission::next() {
  try {
    return read_token();
  } catch (const Failure& failure) {
    return {Token::Kind::malformed, std::string("nothing (") + failure.what() + ")", std::nullopt};
  }
}

Submission::Token Submission::read_token() {
  const auto is_gap = [&] {
    const int c = text_.peek();
    return detail::is_space(c) || (c == 0x1A && text_.peek(1) == Scanner::end);  // Ctrl-Z.
  };
  for (std::size_t gap = 0; is_gap(); ++gap, text_.skip()) {
    if (gap == longest_gap) return {Token::Kind::malformed, "64 MiB of white space", std::nullopt};
  }
  std::string text;
  for (; text_.peek() != Scanner::end && !is_gap() && text.size() <= max_token_bytes + 1;
       text_.skip()) {
    text += static_cast<char>(text_.peek());
  }
  if (text.empty()) return {Token::Kind::missing, "", std::nullopt};
  if (!is_plain_integer(text)) {
    return {Token::Kind::malformed, detail::quote(text) + ", not a plain integer", std::nullopt,
            text};
  }
  return {Token::Kind::integer, text, detail::plain_value(text), text};
}

}  // namespace stones::app
