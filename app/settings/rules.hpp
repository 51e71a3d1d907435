#pragma once

#include <cstdint>
#include <optional>

#include "input/layout.hpp"
#include "settings/amounts.hpp"
#include "settings/arguments.hpp"
#include "settings/player_names.hpp"
#include "stones/game.hpp"
#include "stones/limits.hpp"
#include "stones/question.hpp"

namespace stones::app {

/// The game that the options describe, turned so that player 0 starts.
struct Rules {
  Game game;
  Amounts amounts{};
  Names names{};
  bool shows_names = true;          ///< Whether text for people names the players.
  std::uint64_t list_bytes = 0;     ///< The memory that listed takes need.
  bool has_table_of_takes = false;  ///< Whether --column picked from one.
  bool lacks_huge_takes = false;    ///< Whether a file's takes above 2^64-1 were left out.
  std::string where_zero_was{};     ///< The start of a message, if a 0 was left out of a column.

  Amounts answers{};        ///< How a pile's answer is written: a cost may have places.
  bool has_labels = false;  ///< Whether plays have a column for them.
  Question::Duel duel = Question::Duel::none;

  [[nodiscard]] bool has_negatives() const { return game.moves(0).has_negatives(); }
  [[nodiscard]] bool has_zero() const { return game.moves(0).has_zero(); }
  [[nodiscard]] bool has_costs() const { return game.moves(0).has_costs(); }
  [[nodiscard]] bool answers_are_names() const {
    return duel == Question::Duel::last_wins || duel == Question::Duel::last_loses;
  }
  [[nodiscard]] std::string_view answer_name() const {
    if (duel != Question::Duel::none) return answers_are_names() ? "winner" : "value";
    return has_costs() ? "cost" : "moves";
  }

  /// In a duel, a lone set is that of both players.
  [[nodiscard]] const MoveSet& set_of(std::size_t player) const {
    return game.moves(player % game.players());
  }

  /// Throws InputError if there is a negative take or a cost, which `what` does not know.
  void require_plain(const std::string& what) const;
};

std::string read_column_name(const char* option, std::string_view text);
std::optional<Column> read_column(const Arguments& arguments, const char* option);

Question::Duel read_duel(const Arguments& arguments);

/// Decimals are refused unless the command `knows_decimals`.
Rules read_rules(const Arguments& arguments, const Limits& limits, bool knows_decimals,
                 const Note& note);

}  // namespace stones::app
