// Serves ranges where the question lists lengths or the game has supplies, from the fewest moves
// that each pile would need without either. No play is shorter. So a pile is impossible if those
// are above all the lengths, or if it has none. They are its answer if they are among the lengths,
// and too few to overdraw a supply. The other piles are searched. Cost: that of the table, if those
// are few.
#include <cassert>
#include <vector>

#include "engines/common/range_engine.hpp"
#include "engines/table/table.hpp"

namespace stones::detail {
namespace {

class FewestFirst final : public RangeEngine {
 public:
  explicit FewestFirst(GameContext& context)
      : context_(context),
        table_(context.game, {false}, context.budget, context.budget.limit() / 4) {}

  std::optional<RangePrice> range_price(const Stretch& stretch) override {
    const bool may_stand = context_.supplies.may_bind(stretch.first)
                               ? context_.supplies.least >= ample_supply
                               : context_.aim == Aim::least_length;
    if (!fits_ || !may_stand || stretch.first > table_.reach()) return std::nullopt;
    const Pile size = std::max<Pile>(stretch.first, 1);
    const double set_up = table_.knows(stretch.first) ? 0
                                                      : table_.estimate_steps(stretch.first) -
                                                            table_.estimate_steps(table_.end());
    return RangePrice{std::max(set_up, 0.0),
                      1 + table_.estimate_steps(size) / static_cast<double>(size)};
  }

  void run(const Stretch& stretch, Delegate& delegate, Meter& meter,
           const Deliver& deliver) override {
    const Pile last = stretch.last;
    std::vector<Answer> answers;
    std::vector<Pile> open;
    for (Pile first = stretch.first;; first += answers.size()) {
      fits_ = fits_in_memory([&] { table_.advance_to(first, last, meter); });
      if (!fits_) return table_.clear();
      answers.clear();
      open.clear();
      const Pile end = table_.visit_from(
          {first, stretch.mover}, last_within(first, piles_per_slice, last),
          [&](const Block& block) {
            block.for_each([&](Pile pile, const Answer& fewest) {
              Answer& moves = answers.emplace_back();
              if (fewest) moves = context_.next_length(*fewest);
              if (moves && (moves != fewest || context_.supplies.may_bind(pile, *moves))) {
                open.push_back(pile);
              }
            });
          });
      meter.tick(answers.size());
      if (open.size() > piles_per_slice / 8) return;  // It is of little help here.
      delegate.answer_each(open, stretch.mover, meter, [&](Pile pile, Answer moves) {
        assert(!moves || moves >= answers[pile - first]);  // The fewest moves are a bound.
        answers[pile - first] = moves;
        return true;
      });
      if (!deliver({end, BlockCells::wrap(first, answers.data(), answers.size())}) || end == last) {
        return;
      }
    }
  }

 private:
  const GameContext& context_;
  Table table_;
  bool fits_ = true;
};

}  // namespace

std::unique_ptr<Engine> make_fewest_first(GameContext& context) {
  return std::make_unique<FewestFirst>(context);
}

}  // namespace stones::detail
