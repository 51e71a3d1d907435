#include "settings/rules.hpp"

#include <algorithm>

#include "settings/move_sets.hpp"
#include "settings/test_options.hpp"
#include "text.hpp"

namespace stones::app {

std::string read_column_name(const char* option, std::string_view text) {
  const std::string_view name = detail::trim(text);
  if (!name.empty() && detail::plain_value(name) != 0) return std::string(name);
  throw InputError(option + (": " + detail::quote(text)) +
                   " is no column; give a number from 1 or a header");
}

std::optional<Column> read_column(const Arguments& arguments, const char* option) {
  const std::optional<std::string> text = arguments.text(option);
  if (!text) return std::nullopt;
  const std::size_t colon = text->find(':');
  Column column{read_column_name(option, text->substr(0, colon))};
  if (colon != std::string::npos) {
    column.supplies = read_column_name(option, text->substr(colon + 1));
  }
  return column;
}

void Rules::require_plain(const std::string& what) const {
  if (has_costs()) throw InputError(what + " does not go with costs");
  if (has_negatives()) {
    throw InputError(what + " does not go with negative takes; --min-take 1 leaves them out");
  }
}

Question::Duel read_duel(const Arguments& arguments) {
  if (arguments.has("--last-wins")) return Question::Duel::last_wins;
  if (arguments.has("--last-loses")) return Question::Duel::last_loses;
  return arguments.has("--nim-value") ? Question::Duel::nim_value : Question::Duel::none;
}

Rules read_rules(const Arguments& arguments, const Limits& limits, bool knows_decimals,
                 const Note& note) {
  Rules rules = read_move_sets(arguments, limits, knows_decimals, note);
  if (arguments.has("--layout")) {
    // Each case has its own game. The question is checked against that of the least case.
    const TestLayout layout = read_layout(arguments);
    Case least;
    layout.set_number(least, {TestLayout::Word::count, 0, false}, 1);
    rules.game = layout.game_of(least);
  }
  rules.duel = read_duel(arguments);
  const bool shares_a_set = rules.duel != Question::Duel::none && rules.game.players() == 1;
  const std::size_t players = shares_a_set ? 2 : rules.game.players();
  const auto names = arguments.text("--names");
  rules.names = names ? reading_option("--names", [&] { return parse_names(*names, players); })
                      : default_names(players);
  rules.shows_names = names || players > 1;
  if (const auto first = arguments.text("--first")) {
    const auto player = reading_option("--first", [&] { return find_player(rules.names, *first); });
    rules.game = rules.game.starting_with(shares_a_set ? 0 : player);
    std::rotate(rules.names.begin(), rules.names.begin() + static_cast<std::ptrdiff_t>(player),
                rules.names.end());
  }
  return rules;
}

}  // namespace stones::app
