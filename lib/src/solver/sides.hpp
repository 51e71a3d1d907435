#pragma once

#include "choice/answerer.hpp"

// Ranges of piles that a total on one side may serve.
namespace stones::detail {

using VisitRow = std::function<void(Row&)>;
using ForEachRow = std::function<void(Pile first, Pile last, const VisitRow&)>;

/// It asks about one end of each stretch of piles. Each of the others is served by its own total,
/// or by the same as its neighbour.
struct SideRows {
  void for_each(Pile first, Pile last, const VisitRow& visit) const;

  Side side;
  Question::Cost best_cost;
  bool counts;
  ForEachRow exact_rows;
  std::function<Row(Pile)> row_on_the_side;
};

/// Gives the answers of such rows to a census or a hunt. It serves only ranges.
class AnswersOfRows final : public Answerer {
 public:
  /// `exact` answers for the totals, in that unit.
  AnswersOfRows(Answerer& exact, Pile unit, Side side, ForEachRow rows)
      : Answerer({}, exact.limits, exact.budget),
        exact_(exact),
        unit_(unit),
        side_(side),
        rows_(std::move(rows)) {}

  std::optional<Reached> reach(Signed pile, Side side, Meter& meter) override;
  RangeTurn start_range() override;

  LastPile last_possible(Count answer, Meter& meter) override;
  [[nodiscard]] Count largest_answer() const override { return exact_.largest_answer(); }

 private:
  Answerer& exact_;
  Pile unit_;
  Side side_;
  ForEachRow rows_;
};

}  // namespace stones::detail
