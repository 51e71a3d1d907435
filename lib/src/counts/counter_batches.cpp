// Counter: how ranges and lists are cut into parts that are counted together.
#include <algorithm>

#include "counts/counter.hpp"
#include "merge_equal.hpp"

namespace stones::detail {

void Counter::answer_stretch(Pile first, Pile last, const std::function<void(CountedPiles)>& use) {
  const auto answer_into = [&]<class Cell>(std::pmr::vector<Cell> cells) {
    answer_range(answerer_.start_range(), {first, last}, meter_, [&](const Report& report) {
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
    use({first, cells});
  };
  if (last >> 31 == 0 && answerer_.has_small_answers()) {
    answer_into(std::pmr::vector<std::uint32_t>(last - first + 1, &answerer_.budget));
  } else {
    answer_into(std::pmr::vector<Match>(last - first + 1, &answerer_.budget));
  }
}

void Counter::count_range(Pile first, Pile last, const Visit& visit) {
  Job::Stage stage(meter_.job(), static_cast<double>(last - first) + 1);
  if (const CountCells* const table = table_for(first, last)) {
    return answer_stretch(first, last, [&](CountedPiles piles) { visit({piles, *table, true}); });
  }
  // A table starts from 0 each time. So the stretches grow fast, as far as their answers fit, and
  // the last is not left short.
  const bool is_small = last >> 31 == 0 && answerer_.has_small_answers();
  const Pile longest = answerer_.budget.limit() / 4 / (is_small ? 4 : 2 * sizeof(Match));
  for (Pile length = 1 << 8;; length = std::min(length * 64, longest)) {
    if (first < longest) length = std::max(length, first);
    if (length > 1 << 8 && last - first < 64 * length) length = longest;
    const Pile end = last_within(first, length, last);
    answer_stretch(first, end, [&](CountedPiles rest) {
      while (!rest.empty()) {
        const CountedPiles part = first_part(rest);
        count_without_table(part, 0, visit);
        stage.advance(static_cast<double>(part.size()));
        rest = rest.after(part.size());
      }
    });
    if (end == last) return;
    first = end + 1;
  }
}

/// The first rows should not wait for more than about a second, where it adds little to the whole
/// cost to count them apart.
CountedPiles Counter::first_part(CountedPiles piles) const {
  constexpr double dearest_counted_stretch = 3e8;
  constexpr std::size_t shortest_counted_stretch = 256;
  const auto price_of = [&](CountedPiles some) {
    const std::vector<CountOffer> offers = offers_for(some);
    return offers.empty() ? std::nullopt : std::optional(offers[0].price.steps);
  };
  for (std::optional<double> whole = price_of(piles); piles.size() > shortest_counted_stretch;) {
    if (whole && *whole < dearest_counted_stretch) break;
    const CountedPiles part = piles.slice(0, piles.size() / (whole ? 16 : 2));
    const std::optional<double> price = price_of(part);
    if (whole && price > *whole / 12) break;
    piles = part;
    whole = price;
  }
  return piles;
}

CountCells Counter::count_one(Reached reached) {
  const Match match{static_cast<Pile>(size_of(reached.total)), reached.answer};
  if (const CountCells* const table =
          reached.total < 0 ? nullptr : table_for(match.pile, match.pile)) {
    return table->sample(match.pile, 1, match.pile + 1, 1);
  }
  CountCells cell(arithmetic_, 0);
  count_without_table(CountedPiles(match, reached.total < 0), 0,
                      [&](const Counts& counts) { cell = counts.cells.sample(0, 1, 1, 1); });
  return cell;
}

void Counter::count_list(std::span<const Pile> piles,
                         const std::function<void(Answer, std::string_view)>& visit) {
  constexpr Steps steps_to_sort_a_pile = 60;
  const auto answers_of = [&](std::span<const Pile> some) {
    std::vector<Match> matches;
    answerer_.answer_each(some, true, meter_, [&](Pile pile, Answer moves) {
      matches.push_back({pile, moves});
    });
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
  count_without_table({matches}, steps_to_sort_a_pile * piles.size(),
                      [&](const Counts& counts) { counts.for_each(hand_over); });
}

void Counter::count_without_table(CountedPiles piles, Steps spent_before, const Visit& visit) {
  const Steps start = meter_.steps();
  count(piles, visit);
  answerer_.kept.spent += static_cast<double>(meter_.steps() - start + spent_before);
}

const CountCells* Counter::table_for(Pile first, Pile last) {
  auto& kept = answerer_.kept;
  if (last >= kept.end && last < std::min<Pile>(answerer_.budget.limit() / 128, 1 << 28) &&
      kept.spent > std::max(kept.next_try, 2 * static_cast<double>(last))) {
    // Piles that rise from call to call will soon be past the end.
    keep_table(last + (first > kept.largest_asked ? last : last / 16));
  }
  kept.largest_asked = std::max(kept.largest_asked, last);
  if (!kept.table || last >= kept.end) return nullptr;
  kept.table->move_to(arithmetic_);
  return &*kept.table;
}

void Counter::keep_table(Pile last) {
  auto& kept = answerer_.kept;
  // The answers may be dear too, and the table must not use up one call's time.
  const double worth = std::min(8 * kept.spent, steps_in_time_limit(answerer_.limits) / 4);
  kept.next_try = 4 * kept.spent;
  const auto build = [&](CountedPiles piles) {
    const std::vector<CountOffer> offers = offers_for(piles);
    const double words = arithmetic_.modulus ? 1 : 1 + answerer_.bits_of_count(piles.back()) / 40;
    const double bytes = static_cast<double>(last) * words * sizeof(Count);
    if (offers.empty() || offers[0].price.steps > worth ||
        bytes > static_cast<double>(answerer_.budget.limit()) / 8) {
      return;
    }
    const Meter::Booking booking(meter_, offers[0].method);
    CountCells table = answerer_.count_by(offers[0].method, piles, arithmetic_);
    kept.table.emplace(std::move(table));
    kept.end = last + 1;
    kept.spent += offers[0].price.steps;
    kept.next_try = 0;
  };
  try {
    meter_.within(static_cast<Steps>(2 * worth), [&] { answer_stretch(0, last, build); });
  } catch (const LimitError& error) {
    // Piles that nobody asked for are no reason to fail.
    if (error.cause() == LimitError::Cause::time || error.cause() == LimitError::Cause::cancelled) {
      throw;
    }
  }
}

}  // namespace stones::detail
