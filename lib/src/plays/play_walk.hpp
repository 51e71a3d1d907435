#pragma once

#include <vector>

#include "arithmetic.hpp"
#include "choice/chooser.hpp"
#include "runtime/meter.hpp"
#include "stones/play.hpp"

namespace stones::detail {

/// Steps through the plays of one length in descending lexicographic order, with each player's
/// takes falling. It works for any engine, by asking whether a position can still be finished.
/// A round that repeats is skipped by bisection, so the cost follows the distinct takes.
class PlayWalk {
 public:
  /// `moves` is a length that the chooser's question allows, and that some play from `start` has.
  /// Only first_take() serves a mover other than player 0.
  PlayWalk(Chooser& chooser, Position start, Count moves, Meter& meter);

  /// The first take of the first play, which has some. It ends the walk's use.
  Pile first_take();

  /// Goes to the next play; false if there is none.
  bool next();

  [[nodiscard]] Play play() const;

 private:
  /// One move, or `rounds` rounds in which each player repeats their last take.
  struct Step {
    Pile take;
    Pile previous_take;
    Count previous_repeats;
    Count rounds;
  };

  [[nodiscard]] bool finish_play();
  [[nodiscard]] bool change_last_possible_move();
  [[nodiscard]] bool take_at_most(Pile limit);

  /// The most that the mover can take, and leave each later move its player's smallest take.
  [[nodiscard]] Pile room_for_take() const;

  /// The mover's largest take up to `limit` that is not plainly hopeless, or 0.
  [[nodiscard]] Pile candidate(Pile limit) const;

  /// The largest take in a span after which the play can be finished, or 0.
  [[nodiscard]] Pile largest_in(Pile low, Pile high) const;

  /// For one take, whether the play can be finished after it; for a span, false if it never can.
  [[nodiscard]] bool finishes_after(Pile low, Pile high) const;

  [[nodiscard]] Stocks stocks_after(Count rounds) const;
  [[nodiscard]] Count turns_in_stock(std::size_t player) const;
  void take(Pile amount);
  void repeat_round();
  void add_rounds(Count rounds);
  Step undo();

  /// Whether `player` taking at most `limit`, and the others no more than before, is enough.
  [[nodiscard]] bool could_finish(std::size_t player, Pile limit) const;
  [[nodiscard]] bool round_could_change() const;
  [[nodiscard]] bool round_has_repeated() const;
  [[nodiscard]] Wide round_sum() const;
  [[nodiscard]] bool is_finishable(Position position, Pile slack, Count moves,
                                   const Stocks& stocks) const;

  const Game& game_;
  const MemoryBudget& budget_;
  Pile pile_;
  bool supplied_;
  const Family* sole_family_ = nullptr;  // If it makes up every player's set.
  Meter& meter_;
  Chooser& chooser_;
  Aim aim_;
  PerPlayer<Pile> smallest_{};

  bool past_first_play_ = false;
  std::pmr::vector<Step> steps_;
  Position position_;
  Count moves_left_;
  PerPlayer<Pile> last_take_;   // Before a player's first move, their largest legal take.
  PerPlayer<Count> repeats_{};  // How often each has made their last take.
};

}  // namespace stones::detail
