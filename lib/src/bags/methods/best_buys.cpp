// For many unlimited positive takes, a table of only those that a lightest bag can have.
//
// Rate every total as if it were made of the best buy, the item with the least weight for its size.
// Each other item has an excess over that rate, and a bag weighs its total's rating plus its items'
// excesses. So once some bag is known, no item whose excess is above that bag's can be in a better
// one. It tries the few items with the least excess first, and takes in more until that is proved.
// This is reduced-cost fixing. Cost: that of the weight table for the items that are kept.
#include <cassert>

#include "bags/methods/weight_table.hpp"

namespace stones::detail {
namespace {

constexpr std::size_t first_buys = 128;

class BestBuys final : public BagTable {
 public:
  explicit BestBuys(const BagProblem& problem)
      : problem_(problem),
        best_(*std::min_element(problem.items.begin(), problem.items.end(), is_better_buy)) {
    for (const Item& item : problem.items) excesses_.push_back(excess_of(item.take, item.weight));
    std::sort(excesses_.begin(), excesses_.end());
    assert(excesses_[0] == 0);  // No item is a better buy than the best.
    admit(excesses_[first_buys]);
  }

  std::optional<Steps> price(const Goal& goal) override { return table_->price(goal); }

  Verdict solve(const Goal& goal, Meter& meter) override {
    while (table_->price(goal)) {
      const Verdict verdict = table_->solve(goal, meter);
      const Signed weight = goal.weight    ? *goal.weight
                            : verdict.best ? verdict.best->weight
                                           : boundless;
      const Signed excess = std::max(excess_of(goal.low, weight), excess_of(goal.high, weight));
      if (kept_.size() == excesses_.size() || excess < excesses_[kept_.size()]) return verdict;
      admit(std::min(excess, excesses_[std::min(8 * kept_.size(), excesses_.size() - 1)]));
    }
    return {.gives_up = true};
  }

  void prepare(const Goal& goal, Meter& meter) override {
    if (kept_.size() < excesses_.size()) admit(excesses_.back());
    if (!table_->price(goal)) throw LimitError(LimitError::Cause::memory, "the table does not fit");
    table_->prepare(goal, meter);
  }

  void recall(Signed first, std::span<Signed> weights) const override {
    table_->recall(first, weights);
  }

 private:
  /// Times the best buy's take, so that it is whole. If a product is too large, so is the result.
  [[nodiscard]] Signed excess_of(Signed total, Signed weight) const {
    const Signed own = bounded_product(weight, best_.take);
    const Signed rating = bounded_product(total, best_.weight);
    return std::max(size_of(own), size_of(rating)) == boundless ? no_bag : own - rating;
  }

  void admit(Signed most_excess) {
    table_.reset();
    kept_.clear();
    std::copy_if(
        problem_.items.begin(), problem_.items.end(), std::back_inserter(kept_),
        [&](const Item& item) { return excess_of(item.take, item.weight) <= most_excess; });
    table_ = make_whole_table({kept_, problem_.limits, problem_.budget});
  }

  BagProblem problem_;
  Item best_;
  std::vector<Signed> excesses_;  // Rising.
  std::vector<Item> kept_;
  std::unique_ptr<BagTable> table_;
};

}  // namespace

std::unique_ptr<BagMethod> make_weight_table(const BagProblem& problem) {
  const auto is_plain = [](const Item& item) {
    return item.supply == unlimited && item.take > 0 &&
           (item.take | size_of(item.weight)) >> 60 == 0;
  };
  if (problem.items.size() <= 2 * first_buys ||
      !std::all_of(problem.items.begin(), problem.items.end(), is_plain)) {
    return make_whole_table(problem);
  }
  return std::make_unique<BestBuys>(problem);
}

}  // namespace stones::detail
