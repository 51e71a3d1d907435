#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stones::detail {

constexpr bool is_digit(int c) { return c >= '0' && c <= '9'; }

constexpr bool is_letter(int c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Space, tab, or one of the line and page breaks.
constexpr bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// The value of a text that is nothing but digits, if it is at most 2^64-1.
inline std::optional<std::uint64_t> plain_value(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// The length of the no-break space that `text` starts with, or 0.
std::size_t no_break_space_length(std::string_view text);

/// The length of the valid UTF-8 character, other than a control, that `text` starts with, or 0.
std::size_t printable_length(std::string_view text);

std::string_view trim(std::string_view text);

/// The trimmed pieces between commas; at least one.
std::vector<std::string_view> split_at_commas(std::string_view text);

/// The signs of money that an amount may have.
inline constexpr std::array<std::string_view, 16> currency_signs{
    "$",      "\u00A3", "\u00A5", "\u20AC", "\u20B9", "\u20A9", "\u20AA", "\u20AB",
    "\u20A6", "\u20B1", "\u20B4", "\u20BA", "\u20BD", "\u0E3F", "\uFFE1", "\uFFE5"};

bool has_currency(std::string_view text);

/// The items of a list of numbers, trimmed; at least one. A comma separates, but where the list has
/// a currency sign, one between two digits is part of an amount. Throws InputError for `1,000`.
std::vector<std::string_view> split_list(std::string_view text);

/// In decimal, with a minus sign if it is negative.
std::string digits_of(__int128_t number);

std::string ascii_lower(std::string_view text);

/// The choice that differs least from `word`, by slips of a key and ASCII case; "" if none is near.
std::string nearest_word(std::string_view word, const std::vector<std::string>& choices);

/// `text` made safe for one line of a terminal, and cut after `max_characters`.
std::string escape(std::string_view text, std::size_t max_characters = std::string_view::npos);

/// `text` as messages show it: escaped, cut to 60 characters, in quotes.
std::string quote(std::string_view text);

}  // namespace stones::detail
