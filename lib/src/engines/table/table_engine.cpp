// Serves any game, for piles that fit in memory, and with finite sets for all once the period
// shows. Cost: piles * takes / vector lanes. Source: the textbook recurrence; see Period for the
// proof.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "engines/engine.hpp"
#include "engines/table/table.hpp"

namespace stones::detail {
namespace {

class TableEngine final : public Engine {
 public:
  // A sixteenth of the memory is left for the lists of takes, and for whatever the question needs.
  explicit TableEngine(Workshop& shop)
      : limits_(shop.limits),
        supplies_(shop.supplies),
        table_(shop.game, shop.budget, shop.budget.limit() / 16 * 15),
        period_guess_(clamp_to_u64(Wide{table_.earliest_period()} * 4)),
        reach_in_memory_(table_.reach()) {}

  std::optional<Steps> price(const Question& question) override {
    const bool sees_all = question.slack == 0 || (question.slack <= tuning::widest_table_slack &&
                                                  table_.knows(question.pile - question.slack) &&
                                                  table_.knows(question.pile));
    return sees_all && !question.supplied ? price_of(question.pile) : std::nullopt;
  }

  std::optional<Answer> answer(Question& question, Meter& meter) override {
    // Growing a little ahead spares a rising series of piles one small step for each.
    if (!grow(question.pile, clamp_to_u64(Wide{question.pile} * 33 / 32), meter)) return {};
    Answer best;
    for (Pile less = 0; less <= question.slack; ++less) {
      const Answer moves = table_.at({question.pile - less, question.mover});
      if (moves && (!best || moves < best)) best = moves;
    }
    meter.tick(question.slack);
    return best;
  }

  std::size_t recall(std::span<const Pile> piles, const VisitAnswer& visit) override {
    return table_.recall(piles, supplies_.harmless_up_to, visit);
  }

  std::optional<Steps> range_price(Pile first, Pile /*last*/) override {
    return supplies_.may_bind(first) ? std::nullopt : price_of(first);
  }

  std::optional<Pile> visit_range(Pile first, Pile last, Meter& meter,
                                  const VisitBlock& visit) override {
    last = std::min(last, supplies_.harmless_up_to);
    if (!grow(first, last, meter)) return std::nullopt;
    return table_.visit_from(first, last, visit);
  }

  [[nodiscard]] Pile reach() const override {
    const Pile most = std::min(reach_in_memory_, supplies_.harmless_up_to);
    if (!limits_.time_limit) return most;
    const double steps = steps_in(*limits_.time_limit);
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
  Table table_;
  Pile period_guess_;
  Pile reach_in_memory_;
  std::array<double, 45> steps_per_pile_{};  // By the pile's bits; no table gets past 2^44.
};

}  // namespace

std::unique_ptr<Engine> make_table(Workshop& shop) { return std::make_unique<TableEngine>(shop); }

}  // namespace stones::detail
