#pragma once

#include "engines/common/engine.hpp"

namespace stones::detail {

/// An engine that can tell whether so many moves will do, and so finds the fewest: it raises a
/// ceiling on the moves until a play fits, and then lowers it until none does.
class Search : public PileEngine {
 public:
  Outcome answer(const Request& request, Steps allowance, Meter& meter) override;

 protected:
  struct Probe {
    enum class Result {
      some_play,      ///< One has `moves` moves.
      shortest_play,  ///< One has `moves` moves, and none of the request's is shorter.
      none_so_short,  ///< No play is within the ceiling.
      none_at_all,    ///< No ceiling would have helped.
      cannot_tell,
    };

    static Probe of(Answer moves) {
      return {moves ? Result::some_play : Result::none_so_short, moves.value_or(0)};
    }

    Result result;
    Count moves = 0;
  };

  /// A bound that no play is below, or nothing if there is no play. It comes before any probe().
  virtual Answer lower_bound(const Request& request, Meter& meter) = 0;

  /// Looks for any play from the request's min_moves up to `ceiling`.
  virtual Probe probe(const Request& request, Count ceiling, Meter& meter) = 0;

  /// A guess at a ceiling just below the answer, or 0. It may learn from the answers so far.
  [[nodiscard]] virtual Count first_ceiling(const Request& /*request*/) const { return 0; }
  virtual void note_answer(const Request& /*request*/, Count /*moves*/) {}

 private:
  /// Raises the request's min_moves as it proves that no play is shorter.
  Outcome close_in(Request& request, Meter& meter);

  Pile last_pile_ = 0;
  Count last_moves_ = 0;
};

}  // namespace stones::detail
