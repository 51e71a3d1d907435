#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "stones/block.hpp"
#include "stones/game.hpp"
#include "stones/limits.hpp"
#include "stones/play.hpp"
#include "stones/question.hpp"
#include "stones/types.hpp"
#include "stones/visitor.hpp"

namespace stones {

/// All that a question tells of one pile.
struct Row {
  Amount pile = 0;
  Amount total = 0;  ///< The pile, or on a side the total that serves it, if there is an answer.
  Answer answer{};
  std::string count{};  ///< If the question counts: in decimal digits, however many.
};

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

/// From the pile `first` on, the answers repeat after so many piles.
struct Period {
  Pile length = 1;
  Pile first = 0;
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
  /// An "answer", a "best" play and a "possible" pile below refer to the question's plays.
  /// Throws InputError for invalid limits, and for a question that has no meaning or no bound, such
  /// as the longest play with an unlimited take of each sign. Cost: builds no table.
  explicit Solver(const Game& game = {}, Limits limits = {})
      : Solver(game, std::move(limits), {}) {}
  Solver(const Game& game, Limits limits, Question question);

  /// For one player.
  explicit Solver(const MoveSet& set, Limits limits = {}, Question question = {})
      : Solver(Game({set}), std::move(limits), std::move(question)) {}
  ~Solver();

  /// A solver that was moved from throws InputError from every question.
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// The fewest moves that empty `pile`, whatever the question and the costs.
  /// Cost: that of the quickest method for these rules; at worst exponential in the pile's digits.
  [[nodiscard]] Answer fewest_moves(Amount pile);

  /// The number of all plays that empty `pile`, in decimal digits. Of the question, only
  /// `lengths`, `ordered` and `modulus` matter. Cost: as for_each_row().
  [[nodiscard]] std::string ways(Amount pile);

  /// Cost: as fewest_moves(), or on a side a few times that.
  [[nodiscard]] Answer answer(Amount pile);

  /// The answer with its total and its count. Without GMP, a count above 2^64-1 may throw
  /// LimitError. Cost: as for_each_row().
  [[nodiscard]] Row row(Amount pile);

  /// The same for each pile of a list, or of first..last. Cost: that of the answers. A count costs
  /// the lesser of listing the plays, and one pass for all the piles that a table can hold.
  void for_each_row(std::span<const Pile> piles, const Visitor<const Row&>& visit);
  void for_each_row(Pile first, Pile last, const Visitor<const Row&>& visit);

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

  /// Visits, in batches, each possible pile of first..last whose answer is above that of
  /// every possible one before it there. Cost: as for_each_match().
  void for_each_record_batch(Pile first, Pile last, const Visitor<std::span<const Match>>& visit);

  /// Looks among first..last, or with no `last` among all piles from `first` on, however large.
  /// It is about the piles themselves, on no side. Throws LimitError if the pile is above 2^64-1.
  /// Cost: small where a theorem applies; otherwise as for_each_match().
  [[nodiscard]] Sighting find(Landmark what, Pile first = 1,
                              std::optional<Pile> last = std::nullopt);

  /// The least period of a duel's answers, and the least pile from which it holds, both proved.
  /// Throws InputError unless the question is a duel and the sets are finite.
  /// Cost: the answers for a few periods.
  [[nodiscard]] Period period();

  /// The last pile that the running or latest question about a range has dealt with, if any. It
  /// alone may be called at any time: from a visitor, another thread or a signal handler.
  [[nodiscard]] std::optional<Pile> looked_up_to() const noexcept;

  /// The first of those below, if any play exists. A duel has one play: each player makes the
  /// greatest take that wins, or else the greatest of all, until one cannot move.
  /// Cost: a few answer() on ever smaller piles for each distinct take.
  [[nodiscard]] std::optional<Play> best_play(Amount pile);

  /// Visits the best plays in descending lexicographic order, but by rising length first if they
  /// have several. Plays that only reorder one player's takes are one play. Of two
  /// parts with the same take, the one that a Play shows first counts as the greater.
  /// Cost: about best_play() for each. Memory does not grow with their number.
  void for_each_best_play(Amount pile, const Visitor<const Play&>& visit);

  /// Visits each legal first move, largest first. Openings, like Landmark::greedy_fails, are about
  /// the fewest moves whatever the question, and throw InputError if a take is negative.
  /// In a duel, `moves_after` is the winner after that move, or the value of what it leaves, and
  /// the best moves are those that win. Cost: one fewest_moves() for each.
  void for_each_opening(Pile pile, const Visitor<const Opening&>& visit);

  /// The greatest first move of a shortest play if `player` starts, or nothing if there is none.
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
