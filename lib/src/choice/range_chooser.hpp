#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "choice/chooser.hpp"
#include "engines/common/range_engine.hpp"

namespace stones::detail {

/// Chooses among the engines for one range, a stretch at a time.
///
/// An engine's rate is its steps for a pile. The one with the lowest measured rate has the next
/// stretch. An engine whose price promises less gets a trial. If it loses, it is tried again only
/// after the range has taken many times the steps of that trial. So no bad pick is final, and the
/// losers together get a small share of the work.
class RangeChooser final : private Delegate {
 public:
  explicit RangeChooser(Chooser& chooser);

  /// Lets one engine report on the start of the range; returns the last pile reported, if any. The
  /// turn ends if `deliver` returns false. Throws LimitError if no engine serves the range.
  std::optional<Pile> run_turn(const Stretch& range, Meter& meter, const Deliver& deliver);

  /// Reports on the whole range, unless `deliver` returns false.
  void answer_range(const Stretch& range, Meter& meter, const Deliver& deliver) override;

 private:
  struct Method {
    std::string_view name;
    RangeEngine* engine;
    std::optional<RangeEngine::RangePrice> price{};  ///< Nothing if it does not serve the stretch.
    std::optional<double> seen_rate{};
    bool has_failed = false;  ///< Its last turn reported nothing.
    double last_piles = 0;
    double best_rate_then = 1e18;  ///< The rate that its last trial had to beat.
    double wait = 0;               ///< The range's steps from its last turn to its next trial,
    double next_trial = 0;         ///< and from the start of the range.

    [[nodiscard]] bool is_measured() const;
    [[nodiscard]] double rate() const;
    [[nodiscard]] double cost(double piles) const;
    [[nodiscard]] double promised_cost(double piles) const;
  };

  struct Turn {
    Method& method;
    double steps;
    bool is_trial;
  };

  void ask_for_prices(Stretch ahead);

  /// The measured engine that is cheapest for so many piles, if any.
  Method* favourite(double piles);

  /// Those that promise to be cheaper than that. The next to be tried comes first.
  std::vector<Method*> challengers(const Method* best, double piles);

  Turn pick(const Stretch& ahead);
  [[nodiscard]] double best_rate_but(const Method& method) const;
  [[nodiscard]] Steps allowance_for(const Turn& turn, double piles) const;
  void learn(const Turn& turn, double steps, double piles);

  Outcome search(Position position, Count min_moves, unsigned worker, Meter& meter) override;
  void answer_each(std::span<const Pile> piles, std::size_t mover, Meter& meter,
                   const std::function<bool(Pile, Answer)>& visit) override;
  void note_lasting_work(Steps steps) override { lasting_ += static_cast<double>(steps); }

  Chooser& chooser_;
  std::vector<std::unique_ptr<RangeEngine>> own_engines_;
  std::vector<Method> methods_;
  bool is_in_turn_ = false;
  double spent_ = 0;    // In all turns.
  double lasting_ = 0;  // In this one.
  double piles_done_ = 0;
};

}  // namespace stones::detail
