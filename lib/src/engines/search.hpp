#pragma once

#include "engines/engine.hpp"

namespace stones::detail {

/// An engine that can tell whether so many moves will do, and so finds the fewest.
class Search : public Engine {
 public:
  std::optional<Steps> price(const Question& /*question*/) override { return 0; }
  std::optional<Answer> answer(Question& question, Meter& meter) final;

 protected:
  struct Finding {
    Answer moves;
    bool impossible = false;  ///< No ceiling would have helped.
    bool is_shortest = false;
  };

  /// A bound that no play is below, or nothing if there is no play. It comes before any find().
  virtual Answer lower_bound(const Question& question, Meter& meter) = 0;

  /// The length of any play from the question's floor up to `ceiling`.
  virtual Finding find(const Question& question, Count ceiling, Meter& meter) = 0;

  /// A guess at a ceiling just below the answer, or 0. It may learn from the answers so far.
  [[nodiscard]] virtual Count first_ceiling(const Question& /*question*/) const { return 0; }
  virtual void note_answer(const Question& /*question*/, Count /*moves*/) {}

 private:
  Pile last_pile_ = 0;
  Count last_moves_ = 0;
};

}  // namespace stones::detail
