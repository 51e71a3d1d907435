#include "cli/arguments.hpp"

#include "stones/number.hpp"
#include "text.hpp"

namespace stones::app {

std::optional<std::string> Arguments::text(std::string_view name) const {
  const auto found = options.find(name);
  if (found == options.end()) return std::nullopt;
  return found->second.back();
}

std::optional<std::uint64_t> Arguments::number(std::string_view name, std::uint64_t least) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  return reading_option(name, [&] {
    const std::uint64_t value = parse_number(*given);
    if (value >= least) return value;
    throw InputError(detail::quote(*given) + " is too small; use " + std::to_string(least) +
                     " or more");
  });
}

void Arguments::allow_one_of(std::initializer_list<std::string_view> names) const {
  std::string chosen;
  for (const std::string_view name : names) {
    if (!has(name)) continue;
    if (!chosen.empty()) {
      throw InputError(chosen.append(" and ").append(name).append(" exclude each other; drop one"));
    }
    chosen = name;
  }
}

}  // namespace stones::app
