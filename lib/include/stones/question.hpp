#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "stones/types.hpp"

namespace stones {

/// A set of answers.
struct Selection {
  struct Range {
    Count least = 0;
    Count most = 0;  ///< Inclusive.
  };

  std::vector<Range> moves;
  bool impossible = false;

  [[nodiscard]] bool holds(Answer answer) const {
    if (!answer) return impossible;
    return std::any_of(moves.begin(), moves.end(), [&](Range range) {
      return range.least <= *answer && *answer <= range.most;
    });
  }
};

/// Which plays of a pile a solver is asked about, and how it counts them. A pile's answer is the
/// least length among those plays, or std::nullopt if it has none.
struct Question {
  enum class Plays {
    shortest,
    longest,
    of_lengths,  ///< All whose number of moves is in `lengths`.
    greedy,      ///< The one in which everyone takes the most that they can, unless it gets stuck.
  };

  Plays plays = Plays::shortest;
  std::vector<Selection::Range> lengths{};

  /// Whether plays that only reorder one player's takes are counted separately.
  bool ordered = false;

  /// Counts are given modulo this, which is at least 1.
  std::optional<Count> modulus{};

  /// If the takes have costs, a pile's answer is the least or the greatest cost of those plays, and
  /// the best plays have it. They may then not be the longest or greedy's, and `shortest` means
  /// all.
  enum class Cost { least, most };
  Cost cost = Cost::least;

  /// Whether a count takes in the plays of every cost, and not only the best.
  bool counts_every_cost = false;
};

}  // namespace stones
