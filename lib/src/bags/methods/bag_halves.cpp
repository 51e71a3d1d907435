// Serves few takes of any size, with any signs and weights, each of which fits only a few times.
// It meets in the middle (Horowitz and Sahni 1974), and so sees every bag. Cost: see Halves.
#include "bags/method.hpp"
#include "engines/halves/halves.hpp"

namespace stones::detail {
namespace {

class BagHalves final : public BagMethod {
 public:
  explicit BagHalves(const BagProblem& problem) : items_(problem.items), halves_(problem.budget) {}

  std::optional<Steps> price(const Goal& goal) override {
    const std::optional<std::vector<Item>> usable = usable_for(goal);
    return usable ? halves_.price(*usable) : std::nullopt;
  }

  Verdict solve(const Goal& goal, Meter& meter) override {
    const std::optional<std::vector<Item>> usable = usable_for(goal);
    if (!usable) return {.gives_up = true};
    return {.best = halves_.lightest(*usable, goal, meter)};
  }

  /// The order of bags is one more weight, far below the others: each item counts for more than all
  /// that the later ones can add up to. The least weight then spells out the greatest bag.
  std::optional<Uses> greatest(const Goal& goal, Meter& meter) override {
    const UseBounds bounds(items_, goal);
    std::vector<Item> ranked(items_.begin(), items_.end());
    std::vector<Signed> ranks(ranked.size());
    Signed bags = 1;
    for (std::size_t index = ranked.size(); index-- > 0;) {
      ranked[index].supply = static_cast<Count>(bounds.uses(ranked[index]));
      ranks[index] = std::exchange(bags, bounded_product(bags, Signed{ranked[index].supply} + 1));
    }
    for (std::size_t index = 0; index < ranked.size(); ++index) {
      ranked[index].weight = bounded(bounded_product(ranked[index].weight, bags) - ranks[index]);
    }
    if (bags >> 80 != 0 || !halves_.price(ranked)) return std::nullopt;
    const Signed rank = goal.weight.value() * bags -
                        halves_.lightest(ranked, Goal::exactly(goal.low), meter).value().weight;
    Uses uses;
    for (std::size_t index = 0; index < ranked.size(); ++index) {
      uses.push_back(static_cast<Count>(rank / ranks[index] % (Signed{ranked[index].supply} + 1)));
    }
    return uses;
  }

 private:
  [[nodiscard]] std::optional<std::vector<Item>> usable_for(const Goal& goal) const {
    const UseBounds bounds(items_, goal);
    std::vector<Item> usable;
    for (const Item& item : items_) {
      const Signed uses = bounds.uses(item);
      if (uses >= unlimited) return std::nullopt;
      if (uses > 0) usable.push_back({item.take, item.weight, static_cast<Count>(uses)});
    }
    return usable;
  }

  std::span<const Item> items_;
  Halves halves_;
};

}  // namespace

std::unique_ptr<BagMethod> make_bag_halves(const BagProblem& problem) {
  return std::make_unique<BagHalves>(problem);
}

}  // namespace stones::detail
