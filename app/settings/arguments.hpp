#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "settings/amounts.hpp"
#include "stones/errors.hpp"

namespace stones::app {

/// What the user typed, still as text.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> options;  ///< Only those given.

  [[nodiscard]] bool has(std::string_view name) const { return options.contains(name); }
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;

  /// The option's value, which must be a number of at least `least`.
  [[nodiscard]] std::optional<std::uint64_t> number(std::string_view name,
                                                    std::uint64_t least = 0) const;

  /// The same for a pile or a take, in units.
  [[nodiscard]] std::optional<Pile> amount(std::string_view name, const Amounts& amounts,
                                           Pile least = 0) const;
};

/// Returns read(), and puts the option's name before any InputError from it.
template <class Read>
auto reading_option(std::string_view name, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(std::string(name) + ": " + error.what());
  }
}

}  // namespace stones::app
