#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "stones/types.hpp"

namespace stones {

/// A set of answers.
struct Selection {
  struct Range {
    Count least = 0;
    Count most = 0;  ///< Inclusive.

    friend bool operator==(const Range&, const Range&) = default;
  };

  /// Reads a list such as "4", "2..5", "9.." or "3,-1", where -1 stands for no play. The numbers
  /// are counted in units of so many decimal places. Throws InputError.
  [[nodiscard]] static Selection parse(std::string_view list, unsigned places = 0);

  std::vector<Range> moves;
  bool impossible = false;

  [[nodiscard]] bool holds(Answer answer) const {
    if (!answer) return impossible;
    return std::any_of(moves.begin(), moves.end(), [&](Range range) {
      return range.least <= *answer && *answer <= range.most;
    });
  }
};

/// Which totals will do for a pile.
enum class Side { exactly, at_least, at_most };

/// What a solver is asked about each pile: which plays are meant, and what is told of them.
///
/// A pile's answer is the least length among those plays. If the takes have costs, it is the best
/// cost among them instead. It is std::nullopt if there is no such play.
struct Question {
  /// For "fewest", "most", "any", or a list of lengths such as "4" or "2..5". Throws InputError.
  [[nodiscard]] static Question of_length(std::string_view length);

  /// The same, and it counts every one of those plays.
  [[nodiscard]] static Question ways(std::string_view length = "any");

  enum class Plays {
    shortest,    ///< Those of the fewest moves. Where costs decide, this sets no length.
    longest,     ///< Those of the most moves. It does not go with costs.
    of_lengths,  ///< All whose number of moves is in `lengths`.
    greedy,  ///< The one in which everyone takes the most that they can. It has no costs or signs.
  };

  Plays plays = Plays::shortest;
  std::vector<Selection::Range> lengths{};

  /// Whether plays that only reorder one player's takes are counted separately.
  bool ordered = false;

  /// Counts are given modulo this, which is at least 1.
  std::optional<Count> modulus{};

  /// Which cost is the best. It means nothing unless the takes have costs.
  enum class Cost { least, most, ignored };
  Cost cost = Cost::least;

  /// On a side, the answer is that of the nearest possible total there. If the takes have costs, it
  /// is that of the total with the best cost, and of several the nearest. The play of no moves
  /// totals 0, and counts.
  Side side = Side::exactly;

  /// Which of the plays a Row counts. The last two differ only if the takes have costs.
  enum class Counts { none, best, all };
  Counts counts = Counts::none;

  /// In a duel, two players compete, and a lone set is that of both. All else must be as by
  /// default, and the takes must have no supplies, signs, costs or 0.
  enum class Duel {
    none,
    last_wins,   ///< Whoever cannot move loses. The answer is the player who can force a win.
    last_loses,  ///< The same, if whoever cannot move wins.
    nim_value,   ///< The answer is the pile's Grundy value. Both must have the same set.
  };
  Duel duel = Duel::none;

  friend bool operator==(const Question&, const Question&) = default;
};

}  // namespace stones
