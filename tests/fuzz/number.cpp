#include "stones/number.hpp"

#include <charconv>
#include <string>

#include "fuzz.hpp"

void fuzz(std::string_view text) {
  const std::uint64_t number = stones::parse_number(text);
  require(stones::parse_number(std::to_string(number)) == number);

  std::uint64_t plain = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), plain);
  if (end == text.data() + text.size()) require(error == std::errc{} && plain == number);
}
