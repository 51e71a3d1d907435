#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "stones/block.hpp"
#include "stones/game.hpp"
#include "stones/limits.hpp"
#include "stones/part_set.hpp"
#include "stones/play.hpp"
#include "stones/question.hpp"
#include "stones/types.hpp"
#include "stones/visitor.hpp"

namespace stones {

/// The piles of a range that share an answer.
struct CensusRow {
  Answer moves;
  Count piles = 0;
  Pile first = 0;
};

/// One legal first move, and where it leads.
struct Opening {
  Pile take = 0;
  Pile left = 0;
  Answer moves_after;  ///< The fewest moves that empty `left` when the next player starts.
  bool best = false;   ///< Whether a best play starts this way.
};

/// A pile and its answer.
struct Match {
  Pile pile = 0;
  Answer moves;
};

/// Which totals will do for a pile.
enum class Side { exactly, at_least, at_most };

/// The total that a pile is served by, and that total's answer.
struct Reached {
  Amount total = 0;
  Count answer = 0;
};

/// What Solver::find() looks for.
enum class Landmark {
  last_impossible,
  first_possible,
  last_possible,
  greedy_fails,  ///< The first possible pile for which greedy gets stuck or is not best.
  first_impossible,
};

struct Sighting {
  std::optional<Pile> pile{};
  bool is_endless = false;  ///< There is no last one, because they never end.
};

/// Answers questions about one game, exactly. It picks the method itself, and keeps what it has
/// built, so later questions are often free.
///
/// Every question throws LimitError if it cannot be answered within the limits, and one about
/// first..last throws InputError if first > last.
///
/// A visitor may ask the same solver a question, but another thread may not: such a call throws
/// InputError. Separate solvers share nothing.
class Solver {
 public:
  /// An "answer", a "best" play and a "possible" pile below refer to the question's plays. Unless
  /// those are the shortest, openings and Landmark::greedy_fails are refused.
  /// Throws InputError for invalid limits or an invalid question. Cost: builds no table.
  explicit Solver(const Game& game = {}, Limits limits = {})
      : Solver(game, std::move(limits), {}) {}
  Solver(const Game& game, Limits limits, Question question);

  /// For one player. With a negative take or a cost, it refuses whatever gives a Play or an
  /// Opening, fewest_moves() and Landmark::greedy_fails, and scans the piles for the other range
  /// questions. Whatever has no bound, such as the longest play with an unlimited take of each
  /// sign, throws InputError.
  Solver(const PartSet& parts, Limits limits, Question question);
  ~Solver();

  /// A solver that was moved from throws InputError from every question.
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// The fewest moves that empty `pile`, whatever the question.
  /// Cost: that of the quickest engine for these rules; at worst exponential in the pile's digits.
  [[nodiscard]] Answer fewest_moves(Pile pile);

  /// The least length among the question's plays of `pile`. Cost: likewise.
  [[nodiscard]] Answer answer(Pile pile);

  /// Visits each pile with its answer. If one fails, all before it have been visited.
  /// Cost: at most that of answer() for each, spread over the threads.
  void for_each_answer(std::span<const Pile> piles, const Visitor<Pile, Answer>& visit);

  /// Visits the answers for first..last, inclusive.
  /// Cost: for powers, a set-up plus time in proportion to the length; otherwise as above.
  void for_each_block(Pile first, Pile last, const Visitor<const Block&>& visit);

  /// Visits one row for each answer in first..last: ascending, with the impossible piles last.
  /// Cost: as for_each_block().
  void census(Pile first, Pile last, const Visitor<const CensusRow&>& visit);

  /// Visits, in batches, the piles of first..last whose answers are selected. It ends as soon as no
  /// later pile can be. Cost: at most about that of for_each_block(), and far less where few match.
  void for_each_match(Pile first, Pile last, const Selection& selection,
                      const Visitor<std::span<const Match>>& visit);

  /// Visits, in batches, each possible pile of first..last that needs more moves than every
  /// possible one before it there. Cost: as for_each_match().
  void for_each_record_batch(Pile first, Pile last, const Visitor<std::span<const Match>>& visit);

  /// Looks among first..last, or with no `last` among all piles from `first` on, however large.
  /// Throws LimitError if the pile is above 2^64-1.
  /// Cost: small where a theorem applies; otherwise as for_each_match().
  [[nodiscard]] Sighting find(Landmark what, Pile first = 1,
                              std::optional<Pile> last = std::nullopt);

  /// The last pile that the running or latest question about a range has dealt with, if any. It
  /// alone may be called at any time: from a visitor, another thread or a signal handler.
  [[nodiscard]] std::optional<Pile> looked_up_to() const noexcept;

  /// The best play whose sequence of takes is lexicographically greatest, if any play exists.
  /// Cost: a few answer() on ever smaller piles for each distinct take.
  [[nodiscard]] std::optional<Play> best_play(Pile pile);

  /// Visits the best plays in descending lexicographic order, but by rising length first if the
  /// question allows several. Plays that only reorder one player's takes are one play.
  /// Cost: about best_play() for each. Memory does not grow with their number.
  void for_each_best_play(Pile pile, const Visitor<const Play&>& visit);

  /// Gets a pile, its answer, and its number of plays in decimal digits, however many.
  using VisitCount = Visitor<Pile, Answer, std::string_view>;

  /// Counts the plays as the question says: ordered or not, and exactly or by a modulus. A build
  /// without GMP may throw LimitError above 2^64-1. Throws InputError for greedy.
  /// Cost: the lesser of listing them, and one pass for all the piles that a table can hold.
  void for_each_count(std::span<const Pile> piles, const VisitCount& visit);
  void for_each_count(Pile first, Pile last, const VisitCount& visit);

  /// The possible total on that side of the pile with the best cost, or without costs the nearest;
  /// and of several, the nearest. The play of no moves totals 0, and counts.
  /// Cost: that of answer(), or for a side a few times that.
  [[nodiscard]] std::optional<Reached> reach(Amount pile, Side side = Side::exactly);

  /// The same for each pile of first..last. Cost: about that of for_each_block().
  void for_each_reached(Pile first, Pile last, Side side,
                        const Visitor<Pile, const std::optional<Reached>&>& visit);

  /// As for_each_count(), for one total that may be negative.
  [[nodiscard]] std::string count(Amount total);

  /// As best_play() and for_each_best_play(), for a solver of a PartSet. With costs, the best play
  /// is the greatest of those with the fewest moves.
  [[nodiscard]] std::optional<Bag> best_bag(Amount total);
  void for_each_best_bag(Amount total, const Visitor<const Bag&>& visit);

  /// Visits each legal first move, largest first. Cost: one fewest_moves() for each.
  void for_each_opening(Pile pile, const Visitor<const Opening&>& visit);

  /// The first move of best_play() if `player` starts, or nothing if it has none.
  /// Throws InputError unless the game has that player. Cost: a few fewest_moves().
  [[nodiscard]] std::optional<Opening> best_opening(Pile pile, std::size_t player = 0);

  /// What each method has done in the calls that have ended, in the order of first use. With one
  /// thread, the same calls always give the same list.
  [[nodiscard]] std::vector<MethodWork> work_by_method() const;

  /// The most bytes that it has held at once, of those that count against Limits::max_memory.
  [[nodiscard]] std::uint64_t peak_memory() const;

 private:
  struct State;
  struct Call;
  std::unique_ptr<State> state_;
};

}  // namespace stones
