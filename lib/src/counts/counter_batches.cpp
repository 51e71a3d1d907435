// Counter: how ranges and lists are cut into parts that are counted together.
#include <algorithm>
#include <map>

#include "choice/batch.hpp"
#include "choice/range_chooser.hpp"
#include "counts/counter.hpp"
#include "merge_equal.hpp"

namespace stones::detail {

template <class Cell>
std::pmr::vector<Cell> Counter::answers_for(Pile first, Pile last) {
  std::pmr::vector<Cell> cells(last - first + 1, &arithmetic_.budget);
  RangeChooser(chooser_).answer_range({first, last}, arithmetic_.meter, [&](const Report& report) {
    std::get<Block>(report.contents)
        .for_each([first, start = cells.data()](Pile pile, Answer moves) {
          if constexpr (std::is_same_v<Cell, Match>) {
            start[pile - first] = {pile, moves};
          } else {
            start[pile - first] = static_cast<Cell>(moves.value_or(impossible_cell<Cell>));
          }
        });
    return true;
  });
  return cells;
}

void Counter::count_range(Pile first, Pile last, const Visit& visit) {
  Job::Stage stage(arithmetic_.meter.job(), static_cast<double>(last - first) + 1);
  if (const CountCells* const table = table_for(first, last)) {
    return visit({{first, answers_for<std::uint32_t>(first, last)}, *table, true});
  }
  const auto count_stretch = [&](CountedPiles rest) {
    while (!rest.empty()) {
      const CountedPiles part = first_part(rest);
      count_without_table(0, [&] { count(part, visit); });
      stage.advance(static_cast<double>(part.size()));
      rest = rest.after(part.size());
    }
  };
  // A table starts from 0 each time. So the stretches grow fast, as far as their answers fit, and
  // the last is not left short.
  const bool is_small = last >> 31 == 0;
  const Pile longest = arithmetic_.budget.limit() / 4 / (is_small ? 4 : 2 * sizeof(Match));
  for (Pile length = 1 << 8;; length = std::min(length * 64, longest)) {
    if (first < longest) length = std::max(length, first);
    if (length > 1 << 8 && last - first < 64 * length) length = longest;
    const Pile end = last_within(first, length, last);
    is_small ? count_stretch({first, answers_for<std::uint32_t>(first, end)})
             : count_stretch({answers_for<Match>(first, end)});
    if (end == last) return;
    first = end + 1;
  }
}

/// The first rows should not wait for more than about a second, where it adds little to the whole
/// cost to count them apart.
CountedPiles Counter::first_part(CountedPiles piles) const {
  constexpr double dearest_counted_stretch = 3e8;
  constexpr std::size_t shortest_counted_stretch = 256;
  for (Offer whole = cheapest(piles); piles.size() > shortest_counted_stretch;) {
    if (whole.method != nullptr && whole.steps < dearest_counted_stretch) break;
    const CountedPiles part = piles.slice(0, piles.size() / (whole.method == nullptr ? 2 : 16));
    const Offer offer = cheapest(part);
    if (whole.method != nullptr && offer.steps > whole.steps / 12) break;
    piles = part;
    whole = offer;
  }
  return piles;
}

void Counter::count_list(std::span<const Pile> piles, std::optional<Match> known,
                         const std::function<void(Answer, std::string_view)>& visit) {
  const auto answers_of = [&](std::span<const Pile> some) {
    if (known && some.size() == 1 && some[0] == known->pile) return std::vector{*known};
    std::vector<Match> matches;
    const VisitAnswer keep = [&](Pile pile, Answer moves) { matches.push_back({pile, moves}); };
    const bool is_stopped = false;  // With this, they share the clock.
    answer_batch(chooser_, {some, 0, keep, &is_stopped}, arithmetic_.meter);
    return matches;
  };
  const auto [least, most] = std::minmax_element(piles.begin(), piles.end());
  if (const CountCells* const table = table_for(*least, *most)) {
    const std::vector<Match> matches = answers_of(piles);
    return Counts{{matches}, *table, true}.for_each(
        [&](const Match& match, std::string_view plays) { visit(match.moves, plays); });
  }
  std::vector<Pile> ascending(piles.begin(), piles.end());
  merge_equal(ascending, std::identity{}, [](Pile, Pile) {});
  const std::vector<Match> matches = answers_of(ascending);
  std::vector<std::string> counted;
  const auto hand_over = [&](const Match& latest, std::string_view plays) {
    counted.emplace_back(plays);
    for (; !piles.empty() && piles[0] <= latest.pile; piles = piles.subspan(1)) {
      const auto at = static_cast<std::size_t>(
          std::lower_bound(ascending.begin(), ascending.end(), piles[0]) - ascending.begin());
      visit(matches[at].moves, counted[at]);
    }
  };
  count_without_table(piles.size(), [&] {
    count({matches}, [&](const Counts& counts) { counts.for_each(hand_over); });
  });
}

void Counter::count_without_table(std::size_t piles, const std::function<void()>& work) {
  constexpr Steps steps_to_sort_a_pile = 60;
  const Steps before = arithmetic_.meter.steps();
  work();
  kept_.spent +=
      static_cast<double>(arithmetic_.meter.steps() - before + steps_to_sort_a_pile * piles);
}

const CountCells* Counter::table_for(Pile first, Pile last) {
  if (last >= kept_.end && last < std::min<Pile>(arithmetic_.budget.limit() / 128, 1 << 28) &&
      kept_.spent > std::max(kept_.next_try, 2 * static_cast<double>(last))) {
    // Piles that rise from call to call will soon be past the end.
    keep_table(last + (first > kept_.largest_asked ? last : last / 16));
  }
  kept_.largest_asked = std::max(kept_.largest_asked, last);
  if (!kept_.table || last >= kept_.end) return nullptr;
  kept_.table->move_to(arithmetic_);
  return &*kept_.table;
}

void Counter::keep_table(Pile last) {
  // The answers may be dear too, and the table must not use up one call's time.
  const double worth =
      std::min(8 * kept_.spent, steps_in_time_limit(chooser_.context().limits) / 4);
  kept_.next_try = 4 * kept_.spent;
  const auto build = [&] {
    const auto answers = answers_for<std::uint32_t>(0, last);
    const CountedPiles piles(0, answers);
    const Offer offer = cheapest(piles);
    const double words = words_for(piles.back());
    const double bytes = static_cast<double>(last) * words * sizeof(Count);
    if (offer.method == nullptr || offer.steps_for(words) > worth ||
        bytes > static_cast<double>(arithmetic_.budget.limit()) / 8) {
      return;
    }
    const Meter::Booking booking(arithmetic_.meter, offer.method->name);
    CountCells table = offer.method->count(task_for(piles));
    kept_.table.emplace(std::move(table));
    kept_.end = last + 1;
    kept_.spent += offer.steps_for(words);
    kept_.next_try = 0;
  };
  try {
    arithmetic_.meter.within(static_cast<Steps>(2 * worth), build);
  } catch (const LimitError& error) {
    // Piles that nobody asked for are no reason to fail.
    if (error.cause() == LimitError::Cause::time || error.cause() == LimitError::Cause::cancelled) {
      throw;
    }
  }
}

}  // namespace stones::detail
