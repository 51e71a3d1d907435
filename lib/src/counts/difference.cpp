// Counts the plays of lengths that have no end, such as three or more: all plays, less those of the
// few lengths that are left out.
// Each play has one length, so none is counted twice. Cost: that of those two counts.
#include "counts/count_method.hpp"

namespace stones::detail {
namespace {

/// The same piles under a question with other lengths, and the cheapest of some methods for that.
class Subcount {
 public:
  Subcount(const CountTask& task, CountedPiles piles, std::vector<Selection::Range> lengths,
           std::initializer_list<const CountMethod*> methods)
      : context_(task.context.game,
                 {Question::Plays::of_lengths, std::move(lengths), task.ordered,
                  task.arithmetic.modulus},
                 task.context.limits, task.context.budget),
        task_(context_, task.arithmetic, piles) {
    for (const CountMethod* const method : methods) {
      const std::optional<CountMethod::Price> own = method->price(task_);
      if (!own || own->cells * sizeof(Count) > static_cast<double>(context_.budget.available())) {
        continue;
      }
      if (price_ && price_->steps <= own->steps) continue;
      price_ = own;
      method_ = method;
    }
  }

  [[nodiscard]] std::optional<CountMethod::Price> price() const { return price_; }

  [[nodiscard]] CountCells count() const {
    if (method_ == nullptr) throw LimitError(LimitError::Cause::memory, "no table fits the limit");
    return method_->count(task_);
  }

 private:
  GameContext context_;
  CountTask task_;
  std::optional<CountMethod::Price> price_;
  const CountMethod* method_ = nullptr;
};

Subcount all_plays(const CountTask& task) {
  return {task,
          task.piles,
          {{0, max_u64}},
          {&by_knapsack, &by_ordered_table, &by_series, &by_fraction, &by_halving, &by_chain}};
}

/// For the piles that are small enough to have any. These methods do not read the piles' answers.
std::optional<Subcount> plays_left_out(const CountTask& task) {
  std::vector<Selection::Range> left_out;
  Count next = 0;
  for (const auto [least, most] : task.context.question.lengths) {
    if (next < least) left_out.push_back({next, least - 1});
    next = most + 1;
  }
  const Wide largest =
      std::min<Wide>(largest_round(task.context.game, task.last()), max_u64) * left_out.back().most;
  const std::size_t piles = last_where(
      0, task.piles.size(), [&](std::size_t size) { return task.piles[size - 1].pile <= largest; });
  if (piles == 0) return std::nullopt;
  return std::optional<Subcount>(
      std::in_place, task, task.piles.slice(0, piles), std::move(left_out),
      std::initializer_list<const CountMethod*>{&by_lengths_table, &by_series_of_lengths});
}

std::optional<CountMethod::Price> price_by_difference(const CountTask& task) {
  if (task.wants_best() || task.wants_all() ||
      task.context.question.lengths.back().most < task.last()) {
    return std::nullopt;
  }
  std::optional<CountMethod::Price> price = all_plays(task).price();
  if (!price) return std::nullopt;
  if (const std::optional<Subcount> left_out = plays_left_out(task)) {
    const std::optional<CountMethod::Price> more = left_out->price();
    if (!more) return std::nullopt;
    price->steps += more->steps;
    price->cells += more->cells;
  }
  return price;
}

CountCells count_by_difference(const CountTask& task) {
  CountCells counts = all_plays(task).count();
  if (const std::optional<Subcount> left_out = plays_left_out(task)) {
    CountCells less = left_out->count();
    // A pile with no play that counts may hold anything, and must not borrow from its neighbour.
    for (std::size_t index = 0; index < less.size(); ++index) {
      if (task.piles[index].moves) counts.subtract(index, less, index, 1);
    }
  }
  return counts;
}

}  // namespace

const CountMethod by_difference{"count by difference", price_by_difference, count_by_difference};

}  // namespace stones::detail
