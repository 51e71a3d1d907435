#include "settings/player_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "stones/errors.hpp"
#include "stones/game.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using detail::ascii_lower;
using detail::quote;

Names::const_iterator find_name(const Names& names, std::string_view name) {
  return std::find_if(names.begin(), names.end(), [&](const std::string& other) {
    return ascii_lower(other) == ascii_lower(name);
  });
}

void require_valid(std::string_view name) {
  if (name.empty()) throw InputError("a name is empty");
  if (name.size() > 4096) throw InputError(quote(name) + " is longer than 4096 bytes");
  // This also keeps a spreadsheet from taking a name for a formula.
  const auto initial = static_cast<unsigned char>(ascii_lower(name)[0]);
  if (initial < 0x80 && (initial < 'a' || initial > 'z')) {
    throw InputError(quote(name) + " must start with a letter");
  }
  for (std::string_view rest = name; !rest.empty();) {
    const std::size_t length = detail::printable_length(rest);
    if (length == 0) throw InputError(quote(name) + " must be UTF-8 without control characters");
    rest.remove_prefix(length);
  }
}

}  // namespace

Names default_names(std::size_t players) {
  constexpr std::array<std::string_view, Game::max_players> names{
      "Alice", "Bob",  "Carol", "Dave",  "Erin",    "Frank", "Grace", "Heidi",
      "Ivan",  "Judy", "Ken",   "Laura", "Mallory", "Nina",  "Oscar", "Peggy"};
  return {names.begin(), names.begin() + players};
}

Names parse_names(std::string_view list, std::size_t players) {
  // Only spaces are trimmed; a tab or a line break is a control character.
  if (list.find_first_of("\t\n\v\f\r") != std::string_view::npos) require_valid(list);
  Names names;
  for (const std::string_view name : detail::split_at_commas(list)) {
    require_valid(name);
    if (const auto twin = find_name(names, name); twin != names.end()) {
      throw InputError(quote(*twin) + " and " + quote(name) + " must differ by more than case");
    }
    names.emplace_back(name);
  }
  if (names.size() != players) {
    throw InputError(fmt::format("expected one name for each player, so {}, but found {}", players,
                                 names.size()));
  }
  return names;
}

std::size_t find_player(const Names& names, std::string_view name) {
  const auto found = find_name(names, detail::trim(name));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  std::string choices;
  for (const std::string& choice : names) {
    choices.append(choices.empty() ? "" : ", ").append(choice);
  }
  throw InputError("no player is called " + quote(name) + "; choose from " + choices);
}

}  // namespace stones::app
