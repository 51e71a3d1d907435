// Serves small takes with any signs, weights and supplies. The unlimited ones make a table that
// soon repeats, and so has every total. The others are then added to a window of it, with each
// supply split into powers of two. Cost: the cells before the period, and the window times the
// pieces.
// Source: the dynamic programs for the unbounded and the bounded knapsack (Gilmore and Gomory
// 1966).
#include "bags/methods/signed_knapsack.hpp"

namespace stones::detail {
namespace {

/// No table has more cells. It keeps each take, and each product with a weight, within its type.
constexpr Signed most_table_cells = Signed{1} << 32;

template <class Cell>
class WeightTable final : public BagTable {
 public:
  explicit WeightTable(const BagProblem& problem)
      : items_(problem.items), budget_(problem.budget), window_(&budget_) {
    for (const Item& item : items_) (item.supply == unlimited ? free_ : stocked_).push_back(item);
    above_ = capacity(stocked_, 1);
    below_ = capacity(stocked_, -1);
    free_low_ = -capacity(free_, -1);
    free_high_ = capacity(free_, 1);
    for (const Item& item : stocked_) pieces_ += std::bit_width(item.supply);
  }

  std::optional<Steps> price(const Goal& goal) override {
    if (has(goal)) {
      return static_cast<Steps>(2 * std::min(goal.high - goal.low, Signed{1} << 60));
    }
    const Range cells = cells_for(goal);
    const Signed extent = extent_for(cells);
    Signed start = 0;  // The least that the unlimited takes need.
    for (const Item& item : free_) {
      start = std::max(start, size_of(item.take) <= extent ? size_of(item.take) : 0);
    }
    if (!fits(cells.size() + 3 * start)) return std::nullopt;
    const Signed first_cells =
        unlimited_ && extent <= extent_ ? 0 : start * (has_both_signs() ? 20 : 1);
    return static_cast<Steps>(50 + first_cells + cells.size() * (8 + pieces_) / 8);
  }

  Verdict solve(const Goal& goal, Meter& meter) override {
    prepare(goal, meter);
    Verdict verdict;
    for (Signed total = goal.low; total <= goal.high; ++total) {
      if (const Signed weight = at(total); weight != no_bag) {
        keep_better(verdict.best, {total, weight}, goal);
      }
      meter.tick(2);
    }
    return verdict;
  }

  void prepare(const Goal& goal, Meter& meter) override {
    if (!has(goal)) build(goal, meter);
  }

  void recall(Signed first, std::span<Signed> weights) const override {
    if (stocked_.empty()) return unlimited_->read(first, weights);
    for (Signed& weight : weights) weight = at(first++);
  }

  std::optional<Uses> greatest(const Goal& goal, Meter& meter) override {
    // What is left of the total must stay within the window, from the first take to the last.
    const Range cells{-below_, highest_on_the_way(goal.high)};
    if (stocked_.empty() || free_low_ < 0 ||
        (free_high_ > 0 && cells.size() > 4 * std::ssize(window_)) ||
        !fits(cells.size() * (std::bit_width(items_.size()) + 1))) {
      return std::nullopt;
    }
    Uses uses(items_.size());
    Best rest{goal.low, goal.weight.value_or(0)};
    choose(0, items_.size(), free_cells(cells, 0, meter), cells.low, rest, uses, meter);
    return uses;
  }

 private:
  using Cells = std::pmr::vector<Cell>;

  struct Range {
    Signed low;
    Signed high;

    [[nodiscard]] Signed size() const { return std::max<Signed>(high - low + 1, 0); }
  };

  [[nodiscard]] bool has_both_signs() const { return free_low_ < 0 && free_high_ > 0; }

  [[nodiscard]] bool is_knapsack(const Goal& goal) const {
    return goal.is_open && goal.prefers_high && stocked_.empty() && free_low_ == 0;
  }

  [[nodiscard]] bool fits(Signed cells) const {
    return cells < most_table_cells && cells * sizeof(Cell) <= Signed{budget_.limit()} / 8 * 7;
  }

  [[nodiscard]] bool has(const Goal& goal) const {
    if (!stocked_.empty()) return known_.low <= goal.low && goal.high <= known_.high;
    return unlimited_ && (!skips_beaten_ || is_knapsack(goal)) &&
           extent_for({goal.low, goal.high}) <= extent_ && unlimited_->reaches(goal.low, goal.high);
  }

  /// The totals that a bag for the goal passes through, if its unlimited takes come first, and then
  /// its negative ones.
  [[nodiscard]] Range cells_for(const Goal& goal) const {
    return {std::max(goal.low - above_, free_low_ - below_),
            std::max(goal.high, std::min(goal.high + below_, free_high_))};
  }

  [[nodiscard]] Signed highest_on_the_way(Signed total) const {
    return std::max<Signed>(cells_for(Goal::exactly(total)).high, 0);
  }

  /// Unlimited takes of one sign are of no use if they are larger than this.
  [[nodiscard]] Signed extent_for(Range cells) const {
    return has_both_signs() ? boundless : std::max(size_of(cells.low), size_of(cells.high));
  }

  [[nodiscard]] Signed at(Signed total) const {
    if (stocked_.empty()) return unlimited_->at(total);
    if (total < first_cell_) return no_bag;
    const Signed weight = weight_in(window_[static_cast<std::size_t>(total - first_cell_)]);
    return weight == no_bag ? no_bag : bounded(weight + base_weight_);
  }

  void build(Goal goal, Meter& meter) {
    // Piles that rise must not each pay for a window from 0.
    const Signed doubled = std::min(2 * known_.high, above_ + free_high_);
    if (first_cell_ == free_low_ - below_ && fits(2 * (doubled + below_))) {
      goal.high = std::max(goal.high, doubled);
    }
    if (skips_beaten_ && !is_knapsack(goal)) unlimited_.reset();
    if (!unlimited_) skips_beaten_ = is_knapsack(goal);
    const Range cells = cells_for(goal);
    known_ = {0, -1};
    window_ = Cells(&budget_);
    table_unlimited(cells, meter);
    if (stocked_.empty()) return;
    // Far from 0 the weights are large, so the cells leave out that of the first bag among them.
    base_weight_ = no_bag;
    for (Signed total = cells.low; total <= cells.high && base_weight_ == no_bag; ++total) {
      base_weight_ = cells.low <= 0 && cells.high >= 0 ? 0 : unlimited_->at(total);
    }
    window_ = free_cells(cells, base_weight_, meter);
    first_cell_ = cells.low;
    for (auto item = stocked_.rbegin(); item != stocked_.rend(); ++item) add(window_, *item, meter);
    known_ = {cells.low == free_low_ - below_ ? -boundless : goal.low, goal.high};
  }

  void table_unlimited(Range cells, Meter& meter) {
    if (const Signed extent = extent_for(cells); !unlimited_ || extent > extent_) {
      const Signed limit = unlimited_ ? 2 * extent : extent;
      unlimited_.reset();
      std::vector<Item> useful = free_;
      std::erase_if(useful, [&](const Item& item) {
        return size_of(item.take) > std::min(limit, most_table_cells);
      });
      extent_ = useful.size() == free_.size() ? boundless
                                              : std::max(extent, std::min(limit, most_table_cells));
      unlimited_.emplace(std::move(useful), skips_beaten_, budget_);
    }
    unlimited_->grow_to(cells.low, cells.high, meter);
  }

  Cells free_cells(Range range, Signed base_weight, Meter& meter) {
    table_unlimited(range, meter);
    Cells cells(static_cast<std::size_t>(range.size()), empty_cell<Cell>, &budget_);
    for (Signed total = std::max(range.low, free_low_); total <= std::min(range.high, free_high_);
         ++total) {
      meter.tick();
      const Signed weight = unlimited_->at(total);
      if (weight == no_bag) continue;
      if (size_of(weight) == boundless) reject_overflow();
      cells[static_cast<std::size_t>(total - range.low)] = static_cast<Cell>(weight - base_weight);
    }
    meter.tick(cells.size() / 2);
    return cells;
  }

  static void add(Cells& cells, const Item& item, Meter& meter) {
    const auto fitting = static_cast<Count>((std::ssize(cells) - 1) / size_of(item.take));
    for_each_binary_piece(
        item.supply == unlimited ? 0 : std::min(item.supply, fitting), [&](Count copies) {
          meter.tick(cells.size() * sizeof(Cell) / 64 + 10);
          run_widest<AddPiece>(std::span(cells), static_cast<std::ptrdiff_t>(item.take * copies),
                               static_cast<Cell>(item.weight * copies));
        });
  }

  /// Makes each of the items first..end-1 as often as a lightest bag can. `later` has all unlimited
  /// items and the others from `end` on. An unlimited item that is still in it does no harm, since
  /// no lightest bag has room for one more. Halving keeps only a few tables at a time.
  void choose(std::size_t first, std::size_t end, const Cells& later, Signed first_cell, Best& rest,
              Uses& uses, Meter& meter) const {
    if (end - first > 1) {
      const std::size_t middle = (first + end) / 2;
      {
        const Signed size =
            std::min<Signed>(highest_on_the_way(rest.total) - first_cell + 1, std::ssize(later));
        Cells more(later.begin(), later.begin() + static_cast<std::ptrdiff_t>(size), &budget_);
        meter.tick(more.size() / 2 + 10);
        for (std::size_t index = end; index-- > middle;) add(more, items_[index], meter);
        choose(first, middle, more, first_cell, rest, uses, meter);
      }
      return choose(middle, end, later, first_cell, rest, uses, meter);
    }
    const Item& item = items_[first];
    const Signed room = item.take > 0 ? rest.total - first_cell : -rest.total;
    Signed times = std::min<Signed>(std::max<Signed>(room, 0) / size_of(item.take), item.supply);
    for (; times > 0; --times) {
      meter.tick();
      const auto cell = static_cast<std::size_t>(rest.total - times * item.take - first_cell);
      if (cell < later.size() && later[cell] == rest.weight - times * item.weight) break;
    }
    uses[first] = static_cast<Count>(times);
    rest = {rest.total - times * item.take, rest.weight - times * item.weight};
  }

  std::span<const Item> items_;
  MemoryBudget& budget_;
  std::vector<Item> free_;
  std::vector<Item> stocked_;
  Signed above_;  // What the stocked takes of each sign add up to.
  Signed below_;
  Signed free_low_;  // The least and the largest total of the unlimited ones.
  Signed free_high_;
  Signed pieces_ = 0;

  std::optional<SignedKnapsack<Cell>> unlimited_;
  bool skips_beaten_ = false;
  Signed extent_ = 0;  // It lacks no take up to this size.
  Cells window_;
  Signed first_cell_ = boundless;
  Signed base_weight_ = 0;
  Range known_{0, -1};
};

}  // namespace

/// A cell's bag has at most one move for each cell of the unlimited takes and the window.
std::unique_ptr<BagTable> make_whole_table(const BagProblem& problem) {
  Signed heaviest = 0;
  for (const Item& item : problem.items) heaviest = std::max(heaviest, size_of(item.weight));
  const Signed bound =
      bounded_product(heaviest, 4 * std::min<Signed>(problem.budget.limit() / 8, most_table_cells));
  if (bound < empty_cell<std::int64_t> / 4) {
    return std::make_unique<WeightTable<std::int64_t>>(problem);
  }
  return bounded_product(heaviest, 4 * most_table_cells) < boundless
             ? std::make_unique<WeightTable<Signed>>(problem)
             : nullptr;
}

}  // namespace stones::detail
