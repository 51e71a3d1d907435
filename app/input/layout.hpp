#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "output/console.hpp"
#include "settings/amounts.hpp"

namespace stones::app {

/// The values of --column, --cost-column and --label-column: each is a number from 1, or a header.
struct Column {
  std::string amounts;
  std::optional<std::string> supplies{};
  std::optional<std::string> costs{};
  std::optional<std::string> labels{};
};

/// What a text is expected to hold.
struct Layout {
  enum class Kind {
    piles,
    takes,     ///< ":N" gives a supply and "@C" a cost. An empty amount is left out.
    argument,  ///< The piles in one word of the command line: no titles, and no comments.
    test,      ///< The numbers of a contest test. It is never a table.
  };

  Kind kind = Kind::piles;
  std::optional<Column> column{};
  Amounts amounts{};
  Note note{};  ///< Is told of each line that looks like data and is left out.
};

/// An amount as a list or a table has it. It lasts until the next is read.
struct Entry {
  std::string_view amount;
  std::optional<std::string_view> supply{};
  std::optional<std::string_view> cost{};
  std::string label{};
};

}  // namespace stones::app
