#pragma once

#include <cstdint>

#include "cli/arguments.hpp"
#include "input/column_filter.hpp"
#include "output/console.hpp"
#include "settings/player_names.hpp"
#include "stones/game.hpp"
#include "stones/limits.hpp"

namespace stones::app {

/// The game that the options describe, turned so that player 0 starts.
struct Rules {
  Game game;
  Names names;
  std::uint64_t list_bytes = 0;  ///< The memory that listed takes need.
};

std::optional<Column> read_column(const Arguments& arguments);

Rules read_rules(const Arguments& arguments, const Limits& limits, Console& console);

}  // namespace stones::app
