// Serves any range, by asking about each pile. Cost: that of the engines for single piles.
#include <numeric>
#include <utility>
#include <vector>

#include "engines/common/range_engine.hpp"
#include "runtime/block_cells.hpp"

namespace stones::detail {
namespace {

class PileByPile final : public RangeEngine {
 public:
  std::optional<Quote> quote(const Stretch& /*stretch*/) override {
    return Quote{0, steps_per_search};
  }

  void run(const Stretch& stretch, Delegate& delegate, Meter& meter,
           const Deliver& deliver) override {
    Pile first = stretch.first;
    std::vector<Pile> piles(last_within(first, piles_per_slice, stretch.last) - first + 1);
    std::iota(piles.begin(), piles.end(), first);

    // Quick answers go out together, and slow ones as they come.
    constexpr Steps steps_per_report = 1 << 22;
    Steps last_report = meter.steps();
    std::vector<Answer> waiting;
    const auto report = [&] {
      const std::vector<Answer> answers = std::exchange(waiting, {});
      if (answers.empty()) return true;
      const Block block = BlockCells::wrap(first, answers.data(), answers.size());
      first += answers.size();
      last_report = meter.steps();
      return deliver({block.last(), block});
    };
    meter.tick(10 * piles.size());
    try {
      delegate.answer_each(piles, stretch.mover, meter, [&](Pile, Answer moves) {
        waiting.push_back(moves);
        return meter.steps() - last_report < steps_per_report || report();
      });
    } catch (...) {
      report();  // What was found before a limit struck is not lost.
      throw;
    }
    report();
  }
};

}  // namespace

std::unique_ptr<Engine> make_pile_by_pile(GameContext& /*context*/) {
  return std::make_unique<PileByPile>();
}

}  // namespace stones::detail
