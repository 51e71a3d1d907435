#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stones/errors.hpp"

namespace stones::app {

/// What the user typed, still as text: CLI11 would read 010 as 8 and -1 as 2^64-1.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string_view, std::vector<std::string>> options;  ///< Only those given.
  std::string split_list;  ///< For "--moves 1 2 5": "--moves 1,2,5".

  [[nodiscard]] bool has(std::string_view name) const { return options.contains(name); }
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;

  /// The option's value, which must be a number of at least `least`.
  [[nodiscard]] std::optional<std::uint64_t> number(std::string_view name,
                                                    std::uint64_t least = 0) const;

  /// Throws InputError if more than one of these is given.
  void allow_one_of(std::initializer_list<std::string_view> names) const;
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
