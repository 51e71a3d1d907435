#pragma once

#include <algorithm>
#include <cassert>

#include "rules/turns.hpp"

// What an engine is asked about one pile, and what it says.
namespace stones::detail {

enum class Aim {
  shortest,      ///< The fewest moves. The request promises that no play is below its min_moves.
  least_length,  ///< The fewest moves from min_moves on, though shorter plays may exist.
  longest,       ///< The most moves. The request promises that no play is above its max_moves.
  greedy,        ///< The length of greedy's play.
};

class Outcome {
 public:
  static Outcome found(Count moves) { return {Kind::found, moves}; }
  static Outcome impossible() { return {Kind::impossible, 0}; }
  static Outcome of(Answer moves) { return moves ? found(*moves) : impossible(); }

  /// The engine cannot tell. It may have proved a `bound` that the answer is not below, or for the
  /// longest play not above.
  static Outcome undecided(Count bound = 0) { return {Kind::undecided, bound}; }

  [[nodiscard]] bool is_found() const { return kind_ == Kind::found; }
  [[nodiscard]] bool is_impossible() const { return kind_ == Kind::impossible; }
  [[nodiscard]] bool is_undecided() const { return kind_ == Kind::undecided; }

  /// The length that was found, or the bound of an undecided outcome, which is 0 if there is none.
  [[nodiscard]] Count moves() const { return moves_; }

  [[nodiscard]] Answer answer() const {
    assert(!is_undecided());
    return is_found() ? Answer{moves_} : std::nullopt;
  }

 private:
  enum class Kind { found, impossible, undecided };

  Outcome(Kind kind, Count moves) : kind_(kind), moves_(moves) {}

  Kind kind_;
  Count moves_;
};

/// A pile above 0. It is impossible if it has no play of min_moves to max_moves moves.
struct Request {
  Pile pile;
  std::size_t mover = 0;
  Aim aim = Aim::shortest;
  Count min_moves = 1;
  Count max_moves = max_u64;
  Pile slack = 0;  ///< Any pile down to this much less, but above 0, will do as well.

  /// An engine that knows nothing of supplies must not serve a request that respects them.
  bool respects_supplies = false;
  const Stocks* stocks = nullptr;  ///< What is left of the supplies, if they are not full.

  /// The asker has no use for a play in which a player takes more than this. An engine may overlook
  /// such plays, or not.
  const PerPlayer<Pile>* useful_up_to = nullptr;

  [[nodiscard]] bool is_plain() const { return slack == 0 && !respects_supplies; }

  [[nodiscard]] Stock stock(std::size_t player) const {
    return stocks != nullptr ? (*stocks)[player] : Stock{};
  }

  void keep_better(Answer& best, Count moves) const {
    if (!best || (aim == Aim::longest ? moves > *best : moves < *best)) best = moves;
  }

  /// The best of answer_of(pile) over the piles that will do.
  template <class AnswerOf>
  [[nodiscard]] Answer best_of(const AnswerOf& answer_of) const {
    Answer best;
    for (Pile less = 0; less <= slack; ++less) {
      if (const Answer moves = answer_of(pile - less)) keep_better(best, *moves);
    }
    return best;
  }

  /// Takes in the bound of an undecided outcome.
  void narrow(Outcome undecided) {
    if (undecided.moves() == 0) return;
    if (aim == Aim::longest) {
      max_moves = std::min(max_moves, undecided.moves());
    } else {
      min_moves = std::max(min_moves, undecided.moves());
    }
  }
};

}  // namespace stones::detail
