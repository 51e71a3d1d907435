// Serves change in coins that each divide the next, such as powers, if every move weighs the same.
// Enough of one coin to make the next are never best, given or taken. So from the lowest digit up,
// each is either paid, or overpaid with a carry. Cost: a division for each coin.
// The result is a shortest signed-digit form, as the non-adjacent form is for base 2.
#include <cassert>

#include "bags/method.hpp"

namespace stones::detail {
namespace {

class Carries final : public BagMethod {
 public:
  Carries(std::vector<Signed> ratios, Signed weight)
      : ratios_(std::move(ratios)), weight_(weight) {}

  std::optional<Steps> price(const Goal& goal) override {
    return goal.low == goal.high || weight_ == 0 ? std::optional<Steps>(0) : std::nullopt;
  }

  Verdict solve(const Goal& goal, Meter& meter) override {
    assert(weight_ >= 0);
    Signed rest = size_of(goal.preferred());
    Signed paid = 0;     // The fewest moves that leave `rest` of the present coin,
    Signed carried = 1;  // and one more than that.
    for (const Signed ratio : ratios_) {
      if (rest == 0) break;
      const Signed digit = rest % ratio;
      rest /= ratio;
      std::tie(paid, carried) =
          std::pair(std::min(paid + digit, carried + digit + 1),
                    std::min(paid + ratio - digit, carried + ratio - digit - 1));
      meter.tick(3);
    }
    const Signed moves = rest + std::min(paid, carried + 1);
    return {.best = Best{goal.preferred(), bounded_product(moves, weight_)}};
  }

 private:
  std::vector<Signed> ratios_;  // Of each coin to the one before, from the smallest, which is 1.
  Signed weight_;
};

}  // namespace

std::unique_ptr<BagMethod> make_carries(const BagProblem& problem) {
  const std::span<const Item> items = problem.items;
  std::vector<Signed> ratios;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Item& item = items[index];
    if (item.supply != unlimited || item.weight != items[0].weight ||
        item.take != -items[items.size() - 1 - index].take) {
      return nullptr;
    }
    if (index == 0 || item.take < 0) continue;
    if (items[index - 1].take % item.take != 0) return nullptr;
    ratios.insert(ratios.begin(), items[index - 1].take / item.take);
  }
  return std::make_unique<Carries>(std::move(ratios), items[0].weight);
}

}  // namespace stones::detail
