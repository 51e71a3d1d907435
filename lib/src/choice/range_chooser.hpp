#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "choice/chooser.hpp"
#include "engines/common/range_engine.hpp"

namespace stones::detail {

/// Chooses among the engines for one range, a stretch at a time.
///
/// The engine with the lowest pace, in steps for a pile, has the next stretch. Its pace is what it
/// took last time, or its price if it has not run or that is out of date. A pace goes out of date
/// once the range has taken many times as much as it cost to learn, so no bad pick is final, and
/// the losers together get a small share of the work.
class RangeChooser final : private Delegate {
 public:
  explicit RangeChooser(Chooser& chooser);

  /// Lets one engine report on the start of the range; returns the last pile reported, if any. The
  /// turn ends if `deliver` returns false. Throws LimitError if no engine serves the range.
  std::optional<Pile> run_turn(const Stretch& range, Meter& meter, const Deliver& deliver);

  /// Reports on the whole range, unless `deliver` returns false.
  void answer_range(const Stretch& range, Meter& meter, const Deliver& deliver) override;

 private:
  struct Contender {
    std::string_view name;
    RangeEngine* engine;
    std::optional<RangeEngine::Quote> quote{};
    std::optional<double> seen_pace{};
    bool has_failed = false;  ///< Its last turn reported nothing.
    double last_piles = 0;
    double pace_to_beat = 1e18;  ///< At its last try, which is void once the best is far slower.
    double life = 0;             ///< For how many steps of the range its last turn counts,
    double expiry = 0;           ///< and up to which.

    [[nodiscard]] bool is_measured() const;
    [[nodiscard]] double pace() const;
    [[nodiscard]] double cost(double piles) const;
  };

  struct Turn {
    Contender& contender;
    double steps;
    bool is_by_price;  ///< It has the turn for its price, and not for a pace that is known.
  };

  void ask_for_quotes(Stretch ahead);
  Turn pick(const Stretch& ahead);
  [[nodiscard]] double best_pace_but(const Contender& contender) const;
  [[nodiscard]] Steps allowance_for(const Turn& turn, double piles) const;
  void learn(const Turn& turn, double steps, double piles);

  Outcome search(Position position, Count min_moves, unsigned worker, Meter& meter) override;
  void answer_each(std::span<const Pile> piles, std::size_t mover, Meter& meter,
                   const std::function<bool(Pile, Answer)>& visit) override;
  void note_investment(Steps steps) override { invested_ += static_cast<double>(steps); }

  Chooser& chooser_;
  std::vector<std::unique_ptr<RangeEngine>> own_engines_;
  std::vector<Contender> contenders_;
  bool is_in_turn_ = false;
  double spent_ = 0;     // In all turns.
  double invested_ = 0;  // In this one.
  double piles_done_ = 0;
};

}  // namespace stones::detail
