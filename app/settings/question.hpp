#pragma once

#include <optional>

#include "settings/arguments.hpp"
#include "stones/question.hpp"

namespace stones::app {

/// What a command line asks about a pile.
struct Asked {
  Question question;
  bool counts = false;  ///< The number of plays, and not their length.
};

Asked read_question(const Arguments& arguments);

/// Reads --only.
std::optional<Selection> read_selection(const Arguments& arguments);

}  // namespace stones::app
