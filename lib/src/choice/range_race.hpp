#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "choice/chooser.hpp"
#include "engines/common/range_engine.hpp"

namespace stones::detail {

/// Chooses among the engines for one range, a stretch at a time.
///
/// Each stretch goes to the engine with the lowest expected cost: its quote at first, and then the
/// pace at which it was seen to work. No pick is final. An engine that quotes less than the leader
/// takes gets short trials, which cost a small share of the time. A leader is stopped once
/// it is clearly behind a pace that another has shown. One that gives up rests for a while, and for
/// twice as long each time.
class RangeRace final : private Delegate {
 public:
  explicit RangeRace(Chooser& chooser);

  /// Lets one engine report on the start of the range; returns the last pile reported, if any. The
  /// turn ends if `deliver` returns false. Throws LimitError if no engine serves the range.
  std::optional<Pile> run_turn(const Stretch& range, Meter& meter, const Deliver& deliver);

  /// Reports on the whole range, unless `deliver` returns false.
  void answer_range(const Stretch& range, Meter& meter, const Deliver& deliver) override;

 private:
  // Times are in steps of the clock.
  struct Contender {
    RangeEngine* engine;
    std::optional<RangeEngine::Quote> quote{};
    std::optional<double> seen_pace{};
    double piles_last_turn = 0;
    double time_in_trials = 0;
    double rests_until = 0;
    double last_rest = 0;

    /// A quote errs on the low side, so it also corrects a pace that was seen on easier piles.
    /// A firm one also corrects a turn that was held up.
    [[nodiscard]] double pace() const {
      if (!quote) return seen_pace.value_or(0);
      const double pace = std::max(seen_pace.value_or(0), quote->per_pile);
      return quote->is_firm ? std::min(pace, tuning::firm_quote_error * quote->per_pile) : pace;
    }
    [[nodiscard]] double cost(double piles) const {
      return (quote ? quote->set_up : 0) + pace() * piles;
    }
  };

  struct Turn {
    Contender* contender;
    double length;
    bool is_trial = false;

    [[nodiscard]] RangeEngine::Quote quote() const {
      return contender->quote.value_or(RangeEngine::Quote{});
    }
  };

  Turn pick(Stretch ahead);
  [[nodiscard]] double best_pace_but(const Contender& contender) const;
  [[nodiscard]] double patience_with(const Turn& turn, double piles) const;
  void learn(const Turn& turn, double time, double piles);

  Outcome search(Position position, Count min_moves, unsigned worker, Meter& meter) override;
  void answer_each(std::span<const Pile> piles, std::size_t mover, const Meter& meter,
                   const std::function<bool(Pile, Answer)>& visit) override;
  void invested_since(Clock::time_point start) override { turn_start_ += Clock::now() - start; }

  Chooser& chooser_;
  std::vector<std::unique_ptr<RangeEngine>> own_engines_;
  std::vector<Contender> contenders_;
  const Contender* last_to_report_ = nullptr;  // As the leader.
  bool is_in_turn_ = false;
  double elapsed_ = 0;  // In turns, without the time that the reports took to deliver.
  double piles_done_ = 0;
  Clock::time_point turn_start_;
};

}  // namespace stones::detail
