// Serves any range, by asking about each pile. Cost: that of the engines for single piles.
#include <numeric>
#include <vector>

#include "engines/common/block_maker.hpp"

namespace stones::detail {
namespace {

class PileByPile final : public RangeEngine {
 public:
  std::optional<RangePrice> range_price(const Stretch& /*stretch*/) override {
    return RangePrice{0, steps_per_search};
  }

  void run(const Stretch& stretch, Delegate& delegate, Meter& meter,
           const Deliver& deliver) override {
    const Pile first = stretch.first;
    std::vector<Pile> piles(last_within(first, piles_per_slice, stretch.last) - first + 1);
    std::iota(piles.begin(), piles.end(), first);
    meter.tick(10 * piles.size());
    BlockMaker::run(first, meter, deliver, [&](BlockMaker& blocks) {
      delegate.answer_each(piles, stretch.mover, meter, [&](Pile, Answer moves) {
        blocks.add() = moves;
        return blocks.flush_if_due();
      });
    });
  }
};

}  // namespace

std::unique_ptr<Engine> make_pile_by_pile(GameContext& /*context*/) {
  return std::make_unique<PileByPile>();
}

}  // namespace stones::detail
