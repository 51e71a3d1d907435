#pragma once

#include <optional>

#include "settings/arguments.hpp"
#include "settings/rules.hpp"
#include "stones/solver.hpp"

namespace stones::app {

inline bool counts(const Question& question) { return question.counts != Question::Counts::none; }

/// Whether a play that is meant may hold a 0, where takes have no costs.
inline bool may_take_zero(const Question& question) {
  return question.plays == Question::Plays::of_lengths ||
         question.plays == Question::Plays::longest;
}

/// Throws InputError if the question does not go with the rules.
Question read_question(const Arguments& arguments, const Rules& rules);

/// Such as "exactly 3 moves"; empty if the question allows every length.
std::string lengths_in_words(const Question& question);

/// The value of --only.
struct Only {
  Selection selection;
  bool is_open = false;  ///< Whether a range has no end, and so holds the counts above 2^64-1.

  /// By its count if it has one, and otherwise by its answer.
  [[nodiscard]] bool holds(const Row& row) const;
};

std::optional<Only> read_only(const Arguments& arguments, const Rules& rules,
                              const Question& question);

}  // namespace stones::app
