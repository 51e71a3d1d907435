#include "settings/resources.hpp"

#include <algorithm>
#include <cstdlib>

#include "arithmetic.hpp"
#include "platform/platform.hpp"
#include "stones/number.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::quote;

constexpr std::uint64_t least_memory = 32 << 20;
constexpr std::uint64_t most_threads = 1024;

/// A whole number in any spelling, or plain digits around a point.
double parse_amount(std::string_view text) {
  const std::size_t point = text.find('.');
  const bool plain = text.find_first_not_of("0123456789.") == std::string_view::npos;
  // "1.500" is as ambiguous here as anywhere, but "0.500" is not.
  const bool ambiguous = text.size() - point == 4 && text.find_first_not_of('0') < point;
  if (!plain || point == std::string_view::npos || point != text.rfind('.') || text.size() == 1 ||
      ambiguous) {
    return static_cast<double>(parse_number(text));
  }
  return std::strtod(std::string(text).c_str(), nullptr);  // The locale is never set.
}

std::uint64_t parse_size(std::string_view text) {
  std::string amount = detail::ascii_lower(detail::trim(text));
  const auto drop = [&](std::string_view suffix) {
    const bool found = amount.ends_with(suffix);
    if (found) amount.resize(amount.size() - suffix.size());
    return found;
  };
  if (!drop("ib")) drop("b");
  const int shift = drop("k") ? 10 : drop("m") ? 20 : drop("g") ? 30 : drop("t") ? 40 : 0;
  double bytes = 0;
  try {
    bytes = parse_amount(detail::trim(amount)) * static_cast<double>(std::uint64_t{1} << shift);
  } catch (const InputError& error) {
    throw InputError(quote(text) + " is not a size such as 512M or 2G: " + error.what());
  }
  if (bytes < least_memory) throw InputError(quote(text) + " is too small; use 32M or more");
  if (bytes > 0x1p64) throw InputError(quote(text) + " is too large; a size is below 2^64 bytes");
  return bytes == 0x1p64 ? detail::max_u64 : static_cast<std::uint64_t>(bytes);
}

}  // namespace

std::optional<std::chrono::duration<double>> read_seconds(const Arguments& arguments,
                                                          const char* name, double seconds) {
  if (const auto text = arguments.text(name)) {
    seconds = reading_option(name, [&] { return parse_amount(*text); });
  }
  return seconds > 0 ? std::optional(std::chrono::duration<double>(seconds)) : std::nullopt;
}

Limits read_limits(const Arguments& arguments, bool has_default_time_limit) {
  Limits limits;
  const bool needs_defaults = !arguments.has("--max-memory") || !arguments.has("--threads");
  const platform::Quota quota = needs_defaults ? platform::read_quota() : platform::Quota{};
  // A container also pays for the kernel's caches, and for the other end of a pipe.
  if (quota.memory) {
    limits.max_memory = std::clamp(*quota.memory / 4 * 3, least_memory, limits.max_memory);
  }
  if (const auto size = arguments.text("--max-memory")) {
    limits.max_memory = reading_option("--max-memory", [&] { return parse_size(*size); });
  }
  limits.time_limit = read_seconds(arguments, "--time-limit", has_default_time_limit ? 60 : 0);
  const auto threads = arguments.number("--threads", 1);
  limits.threads = threads ? static_cast<unsigned>(std::min(*threads, most_threads))
                           : std::min(platform::usable_cores(), quota.cores.value_or(most_threads));
  return limits;
}

}  // namespace stones::app
