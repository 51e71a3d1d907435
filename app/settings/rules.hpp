#pragma once

#include <cstdint>
#include <optional>

#include "input/layout.hpp"
#include "settings/amounts.hpp"
#include "settings/arguments.hpp"
#include "settings/player_names.hpp"
#include "stones/game.hpp"
#include "stones/limits.hpp"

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
};

std::optional<Column> read_column(const Arguments& arguments, const char* option);

/// Decimals are refused unless the command `knows_decimals`.
Rules read_rules(const Arguments& arguments, const Limits& limits, bool knows_decimals);

}  // namespace stones::app
