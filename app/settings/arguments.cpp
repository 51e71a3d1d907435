#include "settings/arguments.hpp"

#include "stones/number.hpp"
#include "text.hpp"

namespace stones::app {

std::optional<std::string> Arguments::text(std::string_view name) const {
  const auto found = options.find(name);
  if (found == options.end()) return std::nullopt;
  return found->second.back();
}

std::optional<std::uint64_t> Arguments::number(std::string_view name, std::uint64_t least) const {
  return amount(name, {}, least);
}

std::optional<Pile> Arguments::amount(std::string_view name, const Amounts& amounts,
                                      Pile least) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  return reading_option(name, [&] {
    const Pile value = amounts.parse(*given);
    if (value >= least) return value;
    throw InputError(detail::quote(*given) + " is too small; use " + amounts.spell(least) +
                     " or more");
  });
}

}  // namespace stones::app
