#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "stones/block.hpp"
#include "stones/game.hpp"
#include "stones/limits.hpp"
#include "stones/play.hpp"
#include "stones/types.hpp"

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

/// Answers questions about one game, exactly. It picks the method itself, and keeps what it has
/// built, so later questions are often free.
///
/// Every question throws LimitError if it cannot be answered within the limits. Visitors run on
/// the calling thread, in order, and may throw to end the call.
///
/// A solver takes one call at a time: do not share it between threads, or call it from its own
/// visitors. Such a call throws InputError. Separate solvers share nothing.
class Solver {
 public:
  /// Throws InputError if `limits` breaks its constraints. Cost: builds no table.
  explicit Solver(const Game& game = {}, Limits limits = {});
  ~Solver();

  /// A solver that was moved from throws InputError from every question.
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// The fewest moves that empty `pile`.
  /// Cost: for powers, and for one player with at most 512 moves, a search that is exponential in
  /// the pile's digits. Otherwise O(n * moves below n), where n is the pile or, for finite sets,
  /// the pile at which the answers start to repeat.
  [[nodiscard]] Answer fewest_moves(Pile pile);

  /// Visits each pile with its answer. If one fails, all before it have been visited.
  /// Cost: at most that of fewest_moves() for each, spread over the threads.
  void for_each_answer(std::span<const Pile> piles, const std::function<void(Pile, Answer)>& visit);

  /// Visits the answers for first..last, inclusive. Throws InputError if first > last.
  /// Cost: for powers, a set-up plus time in proportion to the length; otherwise as above.
  void for_each_block(Pile first, Pile last, const std::function<void(const Block&)>& visit);

  /// Visits one row for each answer in first..last: ascending, with the impossible piles last.
  /// Throws InputError if first > last. Cost: as for_each_block().
  void census(Pile first, Pile last, const std::function<void(const CensusRow&)>& visit);

  /// The best play whose sequence of takes is lexicographically greatest, if any play exists.
  /// Cost: a few fewest_moves() on ever smaller piles for each distinct take.
  [[nodiscard]] std::optional<Play> best_play(Pile pile);

  /// Visits the best plays in descending lexicographic order, until `visit` returns false. Plays
  /// that only reorder one player's takes are one play.
  /// Cost: about best_play() for each. Memory does not grow with their number.
  void for_each_best_play(Pile pile, const std::function<bool(const Play&)>& visit);

  /// How many plays for_each_best_play() would visit. Throws LimitError above 2^64-1.
  /// Cost: the lesser of listing them and O(pile * moves below it * length of a play).
  [[nodiscard]] Count count_best_plays(Pile pile);

  /// Visits each legal first move, largest first. Cost: one fewest_moves() for each.
  void for_each_opening(Pile pile, const std::function<void(const Opening&)>& visit);

 private:
  struct State;
  struct Call;
  std::unique_ptr<State> state_;
};

}  // namespace stones
