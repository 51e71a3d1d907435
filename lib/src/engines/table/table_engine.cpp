// Serves the shortest or the longest plays of any game, for piles that fit in memory, and with
// finite sets for all once the period shows. Cost: piles * takes / vector lanes. Source: the
// textbook recurrence; Period has the proof.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "engines/common/range_engine.hpp"
#include "engines/table/table.hpp"

namespace stones::detail {
namespace {

class TextbookTable final : public TableEngine, public RangeEngine {
 public:
  // A sixteenth of the memory is left for the lists of takes, and for whatever the question needs.
  TextbookTable(GameContext& context, CellScale scale)
      : limits_(context.limits),
        supplies_(context.supplies),
        has_windows_(context.powers),
        table_(context.game, scale, context.budget, context.budget.limit() / 16 * 15),
        period_guess_(clamp_to_u64(Wide{table_.earliest_period()} * 4)),
        reach_in_memory_(table_.reach()) {}

  std::optional<Steps> price(const Request& request) override {
    // Each pile of an interval is looked at, so in a wider one a search is quicker.
    constexpr Pile widest_table_slack = 1 << 16;
    const bool sees_all = request.slack == 0 || (request.slack <= widest_table_slack &&
                                                 table_.knows(request.pile - request.slack) &&
                                                 table_.knows(request.pile));
    return sees_all && !request.respects_supplies ? price_of(request.pile) : std::nullopt;
  }

  Outcome answer(const Request& request, Steps /*allowance*/, Meter& meter) override {
    // Growing a little ahead spares a rising series of piles one small step for each.
    if (!grow(request.pile, clamp_to_u64(Wide{request.pile} * 33 / 32), meter)) {
      return Outcome::undecided();
    }
    meter.tick(request.slack);
    return Outcome::of(request.best_of([&](Pile pile) {
      return table_.at({pile, request.mover});
    }));
  }

  std::size_t recall(std::span<const Pile> piles, const VisitAnswer& visit) override {
    return table_.recall(piles, supplies_.harmless_up_to, visit);
  }

  std::optional<RangePrice> range_price(const Stretch& stretch) override {
    const std::optional<Steps> price = price_of(stretch.first);
    if (!price || supplies_.may_bind(stretch.first)) return std::nullopt;
    // A pile's price is that of the whole table, against all the searching so far. A range pays
    // only for what is missing.
    const double filled = table_.begin() <= stretch.first ? table_.estimate_steps(table_.end()) : 0;
    const bool is_ready = table_.begin() <= stretch.first && stretch.first <= table_.end();
    const double set_up = is_ready ? 0 : std::max(static_cast<double>(*price) - filled, 0.0);
    // Beyond a period, each pile costs a division. Before it, the cost may grow with the pile.
    const Pile end = std::min({stretch.last, reach_in_memory_, period_guess_});
    double per_pile = stretch.first < table_.end() ? 0.05 : 3;
    if (end > stretch.first && !table_.knows(stretch.last)) {
      per_pile = (table_.estimate_steps(end) - table_.estimate_steps(stretch.first)) /
                 static_cast<double>(end - stretch.first);
    }
    // Without a period, it takes fresh memory for each pile, and on one thread. Windows take none.
    constexpr Pile largest_cached_table = 1 << 23;
    if (has_windows_ && end > std::max(largest_cached_table, table_.end())) per_pile += 3;
    return RangePrice{.set_up = set_up, .per_pile = per_pile, .kind = RangePrice::Kind::firm};
  }

  void run(const Stretch& stretch, Delegate& /*delegate*/, Meter& meter,
           const Deliver& deliver) override {
    const Pile last = std::min(stretch.last, supplies_.harmless_up_to);
    bool goes_on = true;
    for (Pile first = stretch.first; goes_on && grow(first, last, meter); ++first) {
      first = table_.visit_from({first, stretch.mover}, last, [&](const Block& block) {
        goes_on = deliver({block.last(), block}) && block.last() != last;
      });
    }
  }

  [[nodiscard]] Pile reach() const override {
    const Pile most = std::min(reach_in_memory_, supplies_.harmless_up_to);
    const double steps = steps_in_time_limit(limits_);
    return last_where(0, most, [&](Pile pile) { return table_.estimate_steps(pile) <= steps; });
  }

 private:
  std::optional<Steps> price_of(Pile pile) {
    if (table_.knows(pile)) return 0;
    if (pile > reach_in_memory_) return std::nullopt;
    const Pile goal = std::min(pile, period_guess_);
    const auto bits = static_cast<unsigned>(std::bit_width(goal));
    if (bits >= steps_per_pile_.size()) return std::nullopt;
    double& rate = steps_per_pile_[bits];
    if (rate == 0) rate = table_.estimate_steps(Pile{1} << bits) / std::exp2(bits);
    return static_cast<Steps>(std::min(rate * static_cast<double>(goal), 1e18)) + 2;
  }

  /// Fills up to `pile`, or on towards a period that would cover it, and maybe as far as `wanted`.
  /// Returns whether it knows `pile` now.
  bool grow(Pile pile, Pile wanted, Meter& meter) {
    if (table_.knows(pile)) return true;
    const Pile goal = std::min(pile, period_guess_);
    const bool fits = fits_in_memory([&] {
      table_.advance_to(goal, std::min(wanted, reach_in_memory_), meter);
      if (!table_.knows(pile)) period_guess_ = clamp_to_u64(Wide{period_guess_} * 4);
      reach_in_memory_ = std::min(reach_in_memory_, table_.reach());
    });
    if (!fits) {
      table_.clear();
      reach_in_memory_ = table_.reach() < goal ? table_.reach() : goal / 2;
    }
    return table_.knows(pile);
  }

  const Limits& limits_;
  const Supplies& supplies_;
  bool has_windows_;
  Table table_;
  Pile period_guess_;
  Pile reach_in_memory_;
  std::array<double, 45> steps_per_pile_{};  // By the pile's bits; no table gets past 2^44.
};

}  // namespace

std::unique_ptr<Engine> make_table(GameContext& context) {
  return std::make_unique<TextbookTable>(context, CellScale{false});
}

std::unique_ptr<Engine> make_longest_table(GameContext& context) {
  if (context.aim != Aim::longest) return nullptr;
  return std::make_unique<TextbookTable>(context, CellScale{true});
}

}  // namespace stones::detail
