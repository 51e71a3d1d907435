#pragma once

#include <optional>

#include "settings/arguments.hpp"
#include "settings/rules.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// What a command line asks about a pile.
struct Asked {
  Question question;
  bool counts = false;  ///< The number of plays, and not their length.
  Side side = Side::exactly;

  /// Whether a play that is meant may hold a 0, where takes have no costs.
  [[nodiscard]] bool may_take_zero() const {
    return question.plays == Question::Plays::of_lengths ||
           question.plays == Question::Plays::longest;
  }
};

/// Throws InputError if the question does not go with the rules.
Asked read_question(const Arguments& arguments, const Rules& rules);

/// Such as "exactly 3 moves"; empty if the question allows every length.
std::string lengths_in_words(const Question& question);

/// The value of --only.
struct Only {
  Selection selection;
  bool is_open = false;  ///< Whether a range has no end, and so holds the counts above 2^64-1.

  /// `count` is in decimal digits.
  [[nodiscard]] bool holds(std::string_view count) const;
};

std::optional<Only> read_only(const Arguments& arguments, const Rules& rules, const Asked& asked);

}  // namespace stones::app
