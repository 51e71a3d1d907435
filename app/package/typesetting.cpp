#include "package/typesetting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "package/templates.hpp"

namespace stones::app {
namespace {

constexpr std::string_view all_digits = "0123456789";

/// The word without the brackets and stops that belong to the sentence.
std::string_view core_of(std::string_view word) {
  const auto surplus = [&] {
    return std::count(word.begin(), word.end(), '(') - std::count(word.begin(), word.end(), ')');
  };
  while (word.starts_with('(') && surplus() > 0) word.remove_prefix(1);
  while (!word.empty() && !word.ends_with("...") &&
         (std::string_view(",.:").find(word.back()) != std::string_view::npos ||
          (word.back() == ')' && surplus() < 0))) {
    word.remove_suffix(1);
  }
  return word;
}

}  // namespace

std::string Typesetter::text(std::string_view written) const {
  return is_tex_ ? as_tex(written) : std::string(written);
}

std::string Typesetter::number(Pile value) const {
  std::string digits = std::to_string(value);
  if (const std::size_t zeros = digits.size() - 1;
      zeros >= 5 && digits.find_first_not_of('0', 1) == std::string::npos) {
    const std::string factor =
        digits[0] == '1' ? "" : digits[0] + std::string(is_tex_ ? " \\cdot " : "*");
    return factor + (is_tex_ ? fmt::format("10^{{{}}}", zeros) : fmt::format("10^{}", zeros));
  }
  if (!is_tex_ || digits.size() <= 4) return digits;
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, "\\,");
  return digits;
}

std::string Typesetter::formula(std::string_view written) const {
  std::string tex;
  for (bool is_exponent = false; !written.empty();) {
    const std::string_view token =
        written.substr(0, std::max<std::size_t>(written.find_first_not_of(all_digits), 1));
    written.remove_prefix(token.size());
    Pile value = 0;
    const bool is_number =
        std::from_chars(token.data(), token.data() + token.size(), value).ec == std::errc{};
    std::string piece(token == "*" ? " \\cdot " : token);
    // A round number is not turned into a power where it is a base itself.
    if (is_number && !written.starts_with('^')) piece = number(value);
    tex += is_exponent && token != "(" ? "{" + piece + "}" : piece;
    is_exponent = token == "^";
  }
  return tex;
}

std::string Typesetter::prose(std::string_view sentence) const {
  if (!is_tex_) return std::string(sentence);
  std::string tex;
  for (std::string_view previous; !sentence.empty();) {
    const std::string_view word = sentence.substr(0, sentence.find(' '));
    sentence.remove_prefix(std::min(word.size() + 1, sentence.size()));
    const std::string_view core = core_of(word);
    const bool is_letter = core.size() == 1 && (previous == "whole" || previous == "form");
    const bool is_mathematics =
        is_letter || core.find_first_of("0123456789*^") != std::string_view::npos;
    const auto start = static_cast<std::size_t>(core.data() - word.data());
    tex.append(tex.empty() ? "" : " ")
        .append(word.substr(0, start))
        .append(core == "..."    ? "\\ldots"
                : is_mathematics ? "$" + formula(core) + "$"
                                 : as_tex(core))
        .append(word.substr(start + core.size()));
    previous = word;
  }
  return tex;
}

}  // namespace stones::app
