#pragma once

#include "choice/answerer.hpp"
#include "duels/loss_sieve.hpp"
#include "rules/common_divisor.hpp"

namespace stones::detail {

/// Who wins, and nim values. One range of takes has a formula. Other games are sieved, and with
/// finite sets a proved period carries that to any pile.
class DuelAnswerer final : public Answerer {
 public:
  /// Throws InputError if the game or the rest of the question does not go with a duel.
  DuelAnswerer(const Game& game, const Question& asked, const Limits& chosen, MemoryBudget& memory);

  std::optional<Reached> reach(Signed pile, Side side, Meter& meter) override;
  RangeTurn start_range() override;
  void for_each_play(Reached reached, bool all, Meter& meter,
                     const std::function<void(Play)>& visit) override;

  /// As those of Solver.
  Period period(Meter& meter);
  void for_each_opening(Pile pile, Meter& meter, const Visitor<const Opening&>& visit);

 private:
  /// Both players take any number from `least` to `most`.
  struct Range {
    Pile least;
    Pile most;

    [[nodiscard]] Wide period() const { return Wide{least} + most; }
  };

  // These count in units of the takes' common divisor. What is left over is never taken.

  /// The nim value, or else 1 if the mover loses and 0 if not.
  Count value_at(Pile units, std::size_t mover, Meter& meter);
  bool loses(Pile units, std::size_t mover, Meter& meter);
  std::optional<Pile> chosen_take(Pile units, std::size_t mover, Meter& meter);

  /// Sieves until it has that pile, or a period. Later questions may go on to the `horizon`.
  void sieve_up_to(Pile units, Pile horizon, Meter& meter);

  /// The last pile up to which the answer surely stays that of `pile`.
  [[nodiscard]] Wide end_of_same(Pile pile, Count value) const;

  /// These report on piles whose answers repeat after so many, and return the last.
  Pile report_census(const Stretch& stretch, Wide period, Meter& meter, const Deliver& deliver);
  Pile report_matches(const Stretch& stretch, Wide period, Meter& meter, const Deliver& deliver);

  [[nodiscard]] const MoveSet& set_of(std::size_t mover) const {
    return divided_.game.moves(mover % divided_.game.players());
  }
  [[nodiscard]] bool asks_for_values() const { return question.duel == Question::Duel::nim_value; }

  DividedGame divided_;  // With one set, if both have the same.
  std::optional<Range> range_;
  std::optional<Pile> largest_take_;  // If the sets are finite.
  std::optional<LossSieve> sieve_;
  std::optional<Period> proved_;
  Pile next_look_ = 0;  // For a period.
};

}  // namespace stones::detail
