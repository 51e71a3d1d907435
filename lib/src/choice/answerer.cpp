#include "choice/answerer.hpp"

#include <cassert>

namespace stones::detail {

void answer_range(const RangeTurn& turn, const Stretch& range, Meter& meter,
                  const Deliver& deliver) {
  Job::Stage stage(meter.job(), range.size());
  bool goes_on = true;
  for (Stretch rest = range; goes_on;) {
    Pile next = rest.first;
    const auto done = turn(rest, meter, [&](const Report& report) {
      assert(next <= report.last && report.last <= range.last);
      goes_on = deliver(report) && report.last != range.last;
      stage.advance(static_cast<double>(report.last - std::exchange(next, report.last + 1)) + 1);
      return goes_on;
    });
    if (done) rest.first = *done + 1;
  }
}

void Answerer::answer_each(std::span<const Pile> piles, bool share_the_clock, Meter& meter,
                           const VisitAnswer& visit) {
  for (const Pile pile : piles) {
    if (!share_the_clock) meter.restart_clock();
    visit(pile, answer(pile, Side::exactly, meter));
  }
}

std::optional<Pile> Answerer::nearest_possible(Pile first, Pile last, bool from_last,
                                               Meter& meter) {
  const std::optional<Reached> nearest =
      from_last ? reach(last, Side::at_most, meter) : reach(first, Side::at_least, meter);
  if (!nearest || nearest->total < first || nearest->total > last) return std::nullopt;
  return static_cast<Pile>(nearest->total);
}

}  // namespace stones::detail
