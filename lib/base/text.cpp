#include "text.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "stones/errors.hpp"

namespace stones::detail {

std::size_t no_break_space_length(std::string_view text) {
  // U+00A0, U+202F, U+2007, and the single byte of Latin-1 and Windows-1252.
  for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x87", "\xA0"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t printable_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;

  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3FU);
  }
  // Below these lie overlong forms and, for two bytes, the C1 controls.
  constexpr std::array<char32_t, 5> smallest{0, 0, 0xA0, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  // These break a line, or turn the text after them round.
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return !reorders && code != 0xFFFE && code != 0xFFFF && code >= smallest[length] &&
                 code <= 0x10FFFF && !surrogate
             ? length
             : 0;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t comma = text.find(',');
    pieces.push_back(trim(text.substr(0, comma)));
    if (comma == std::string_view::npos) return pieces;
    text.remove_prefix(comma + 1);
  }
}

bool has_currency(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(std::max<std::size_t>(printable_length(text), 1))) {
    if (text[0] != '$' && (text[0] & 0x80) == 0) continue;
    for (const std::string_view sign : currency_signs) {
      if (text.starts_with(sign)) return true;
    }
  }
  return false;
}

std::vector<std::string_view> split_list(std::string_view text) {
  const std::vector<std::string_view> pieces = split_at_commas(text);
  const bool is_money = std::any_of(pieces.begin(), pieces.end(), [](std::string_view piece) {
    return piece.find('@') == std::string_view::npos && has_currency(piece);  // And no file's name.
  });
  std::vector<std::string_view> items;
  for (const std::string_view piece : pieces) {
    const std::string_view last = items.empty() ? "" : items.back();
    const bool is_within_digits = !last.empty() && !piece.empty() && is_digit(last.back()) &&
                                  is_digit(piece[0]) && &last.back() + 2 == piece.data();
    const std::size_t digits = std::min(piece.find_first_not_of("0123456789"), piece.size());
    if (!is_within_digits || (!is_money && (digits != 3 || piece[0] != '0'))) {
      items.push_back(piece);
      continue;
    }
    items.back() = {last.data(), last.size() + 1 + piece.size()};
    if (is_money) continue;
    throw InputError(quote(items.back()) + " is ambiguous: for one number write " +
                     escape(last, 20) + escape(piece, 20) +
                     ", and for two put a space after the comma");
  }
  return items;
}

std::string digits_of(__int128_t number) {
  if (number < 0) return '-' + digits_of(-number);
  // To divide all 128 bits is slow, and a long table spells millions of numbers.
  const auto low = static_cast<std::uint64_t>(number);
  if (low == number) return std::to_string(low);
  return digits_of(number / 10) + static_cast<char>('0' + number % 10);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string nearest_word(std::string_view word, const std::vector<std::string>& choices) {
  const std::string typed = ascii_lower(word.substr(0, 60));
  std::string nearest;
  std::size_t fewest_slips = std::max<std::size_t>(typed.size() / 3, 1) + 1;
  for (const std::string& choice : choices) {
    // A slip is a wrong, missing or extra character, two that are swapped, or a word cut short.
    std::vector slips(typed.size() + 1, std::vector<std::size_t>(choice.size() + 1));
    for (std::size_t a = 0; a <= typed.size(); ++a) {
      for (std::size_t b = 0; b <= choice.size(); ++b) {
        std::size_t& here = slips[a][b] = a + b;
        if (a == 0 || b == 0) continue;
        here = std::min({slips[a - 1][b], slips[a][b - 1], slips[a - 1][b - 1]}) + 1;
        if (typed[a - 1] == choice[b - 1]) here = slips[a - 1][b - 1];
        if (a > 1 && b > 1 && typed[a - 1] == choice[b - 2] && typed[a - 2] == choice[b - 1]) {
          here = std::min(here, slips[a - 2][b - 2] + 1);
        }
      }
    }
    const bool stops_short = typed.size() > 3 && choice.starts_with(typed);
    const std::size_t count =
        stops_short ? std::min<std::size_t>(slips.back().back(), 1) : slips.back().back();
    if (count < fewest_slips) nearest = choice;
    fewest_slips = std::min(fewest_slips, count);
  }
  return nearest;
}

std::string escape(std::string_view text, std::size_t max_characters) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string safe;
  for (std::size_t shown = 0; !text.empty();) {
    const std::size_t length = printable_length(text);
    shown += length > 0 ? 1 : 4;
    if (shown > max_characters) return safe + "...";
    if (length > 0) {
      safe += text.substr(0, length);
    } else {
      const auto byte = static_cast<unsigned char>(text[0]);
      safe += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return safe;
}

std::string quote(std::string_view text) { return '\'' + escape(text, 60) + '\''; }

}  // namespace stones::detail
