#pragma once

#include <functional>
#include <optional>
#include <span>

#include "engines/common/range_engine.hpp"

namespace stones::detail {

/// The total that serves a pile, and that total's answer.
struct Reached {
  Signed total;
  Count answer;
};

/// No pile of some kind lies above `pile`, unless it is proved that they never end.
struct LastPile {
  Wide pile = 0;
  bool is_endless = false;

  [[nodiscard]] Wide bound() const { return is_endless ? ~Wide{0} : pile; }
};

/// Reports on the start of a stretch, until `deliver` returns false. It returns the last pile that
/// it has reported, if any.
using RangeTurn = std::function<std::optional<Pile>(const Stretch&, Meter&, const Deliver&)>;

/// Takes turns until the whole range is reported, or `deliver` returns false.
void answer_range(const RangeTurn& turn, const Stretch& range, Meter& meter,
                  const Deliver& deliver);

/// A family of methods, set to one question about one game. All that the solver offers is written
/// once, in terms of this. It keeps what it builds, serves one call at a time, and throws
/// LimitError.
class Answerer {
 public:
  Answerer(Question asked, const Limits& chosen, MemoryBudget& memory)
      : question(with_lengths_in_order(std::move(asked))), limits(chosen), budget(memory) {}
  Answerer(const Answerer&) = delete;
  Answerer& operator=(const Answerer&) = delete;
  virtual ~Answerer() = default;

  virtual std::optional<Reached> reach(Signed pile, Side side, Meter& meter) = 0;

  /// The answer alone, which on a side may be easier than to tell its total.
  virtual Answer answer(Signed pile, Side side, Meter& meter) {
    const std::optional<Reached> reached = reach(pile, side, meter);
    return reached ? Answer{reached->answer} : std::nullopt;
  }

  /// Each pile has the whole time limit, unless they `share_the_clock`.
  virtual void answer_each(std::span<const Pile> piles, bool share_the_clock, Meter& meter,
                           const VisitAnswer& visit);

  /// The turns of one range may learn from each other.
  virtual RangeTurn start_range() = 0;

  /// Visits the first play of a possible total, or `all` of them.
  virtual void for_each_play(Reached /*reached*/, bool /*all*/, Meter& /*meter*/,
                             const std::function<void(Play)>& /*visit*/) {}

  /// The possible pile of first..last that is nearest to one end. Costs must not decide.
  virtual std::optional<Pile> nearest_possible(Pile first, Pile last, bool from_last, Meter& meter);

  // What is proved about all piles lets a hunt end. By default nothing is.

  [[nodiscard]] virtual Count largest_answer() const { return max_u64; }

  /// Of the piles with an answer up to that. It is exact for the answer 2^64-1, unless costs decide
  /// or it is above 2^64-1.
  virtual LastPile last_possible(Count /*answer*/, Meter& /*meter*/) { return {~Wide{0}}; }

  /// Exactly, or 0 for none, if it follows within the allowance and with no scan.
  virtual std::optional<LastPile> last_impossible(Steps /*allowance*/, Meter& /*meter*/) {
    return {};
  }

  /// The end of the run of possible piles from 0. Above `enough` it may be too low.
  virtual std::optional<LastPile> last_before_a_gap(Pile /*enough*/, Meter& /*meter*/) {
    return {};
  }

  /// After so many possible piles in a row, all later ones are possible; 0 if no such run is known.
  /// The run must lie above the second number.
  [[nodiscard]] virtual std::pair<Wide, Wide> closing_run() const { return {}; }

  /// So many moves take at most `total`, if answers are lengths; 0 if that is not known.
  struct Round {
    Wide total = 0;
    std::size_t moves = 1;
  };
  [[nodiscard]] virtual Round largest_round() const { return {}; }

  /// Visits the records of first..last, which it may change, if they follow with no scan. Returns
  /// whether they did.
  using VisitRecords = std::function<void(std::span<Match>)>;
  virtual bool list_records(Pile /*first*/, Pile /*last*/, Meter& /*meter*/,
                            const VisitRecords& /*visit*/) {
    return false;
  }

  const Question question;  ///< With its lengths in order.
  const Limits& limits;
  MemoryBudget& budget;
};

}  // namespace stones::detail
