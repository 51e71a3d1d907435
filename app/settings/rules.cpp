#include "settings/rules.hpp"

#include <algorithm>

#include "settings/move_sets.hpp"
#include "text.hpp"

namespace stones::app {

std::optional<Column> read_column(const Arguments& arguments, const char* option) {
  const std::optional<std::string> text = arguments.text(option);
  if (!text) return std::nullopt;
  const auto checked = [&](std::string_view part) {
    part = detail::trim(part);
    if (!part.empty() && detail::plain_value(part) != 0) return std::string(part);
    throw InputError(option + (": " + detail::quote(*text)) +
                     " is no column; give a number from 1 or a header, or two as in 1:2");
  };
  const std::size_t colon = text->find(':');
  if (colon == std::string::npos) return Column{checked(*text)};
  return Column{checked(text->substr(0, colon)), checked(text->substr(colon + 1))};
}

Rules read_rules(const Arguments& arguments, const Limits& limits, bool knows_decimals) {
  Rules rules = read_move_sets(arguments, limits, knows_decimals);
  const std::size_t players = rules.game.players();
  const auto names = arguments.text("--names");
  rules.names = names ? reading_option("--names", [&] { return parse_names(*names, players); })
                      : default_names(players);
  rules.shows_names = names || players > 1;
  if (const auto first = arguments.text("--first")) {
    const auto player = reading_option("--first", [&] { return find_player(rules.names, *first); });
    rules.game = rules.game.starting_with(player);
    std::rotate(rules.names.begin(), rules.names.begin() + static_cast<std::ptrdiff_t>(player),
                rules.names.end());
  }
  return rules;
}

}  // namespace stones::app
