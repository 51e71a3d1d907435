#include "solver/range_questions.hpp"

#include <algorithm>

#include "engines/common/block_maker.hpp"
#include "games/game_answerer.hpp"
#include "hunts/census.hpp"
#include "hunts/hunt.hpp"
#include "runtime/block_cells.hpp"

namespace stones::detail {

void require_in_order(Pile first, Pile last) {
  if (first <= last) return;
  throw InputError("the range from " + std::to_string(first) + " to " + std::to_string(last) +
                   " runs backwards");
}

RangeQuestions::RangeQuestions(Answerer& answerer, Scale scale, Pile first, Pile last,
                               std::atomic<Pile>& next_pile, Meter& meter)
    : answerer_(answerer),
      meter_(meter),
      next_pile_(next_pile),
      scale_(scale),
      first_(first),
      last_(last) {
  require_in_order(first, last);
  next_pile = 0;
}

void RangeQuestions::for_each_block(const std::function<void(const Block&)>& visit) {
  if (!has_multiples()) return spread(std::span<const std::uint8_t>(), last_, visit);
  const auto visit_spread = [&](const Block& block) {
    if (unit_ == 1) {
      visit(block);
      return meter_.job().mark_done_up_to(block.last());
    }
    const Pile end = last_within(block.last() * unit_, unit_, last_);
    std::visit([&](auto cells) { spread(cells, end, visit); }, BlockCells::of(block));
  };
  answer_range(answerer_.start_range(), {low_, high_}, meter_, [&](const Report& report) {
    const auto& block = std::get<Block>(report.contents);
    if (scale_.cost == 1) return visit_spread(block), true;
    const Deliver pass_on = [&](const Report& costs) {
      return visit_spread(std::get<Block>(costs.contents)), true;
    };
    BlockMaker::run(block.first(), meter_, pass_on, [&](BlockMaker& costs) {
      block.for_each([&](Pile, Answer moves) {
        const Answer cost = scale_.of(moves);
        costs.add() = cost;
        costs.flush_if_due();
      });
    });
    return true;
  });
}

template <class Cell>
void RangeQuestions::spread(std::span<const Cell> multiples, Pile last,
                            const std::function<void(const Block&)>& visit) {
  // The answers of a divided game are spread out in blocks that fit the second-level cache.
  constexpr Pile piles_spread_at_once = 1 << 15;
  const Pile origin = divide_up(first_, unit_);
  std::vector<Cell> cells;
  while (true) {
    const Pile end = last_within(first_, piles_spread_at_once, last);
    cells.assign(end - first_ + 1, impossible_cell<Cell>);
    for (Pile units = divide_up(first_, unit_); units <= end / unit_; ++units) {
      cells[units * unit_ - first_] = multiples[units - origin];
    }
    visit(BlockCells::wrap(first_, cells.data(), cells.size()));
    next_pile_ = first_ = std::min(end, max_u64 - 1) + 1;
    if (end == last) return;
    meter_.check();
  }
}

void RangeQuestions::census(const std::function<void(const CensusRow&)>& visit) {
  // With a unit above 1, the first pile or the one after it is no multiple.
  CensusRow impossible{std::nullopt, last_ - first_ - (has_multiples() ? high_ - low_ : max_u64),
                       first_ % unit_ != 0 ? first_ : first_ + 1};
  Census census(answerer_.largest_round(), answerer_.budget, [&](const CensusRow& row) {
    if (row.moves) return visit({scale_.of(row.moves), row.piles, row.first * unit_});
    impossible.first =
        std::min(impossible.piles > 0 ? impossible.first : max_u64, row.first * unit_);
    impossible.piles += row.piles;
  });
  if (has_multiples()) {
    answer_range(answerer_.start_range(), {low_, high_, Stretch::Need::census}, meter_,
                 [&](const Report& report) {
                   census.add(report);
                   meter_.job().mark_done_up_to(report.last);
                   return true;
                 });
  }
  census.finish();
  if (impossible.piles > 0) visit(impossible);
  next_pile_ = std::min(last_, max_u64 - 1) + 1;
}

void RangeQuestions::for_each_match(const Selection& selection,
                                    const std::function<void(std::span<const Match>)>& visit) {
  // If most piles match, there is nothing to hunt for.
  if (selection.impossible && unit_ > 1) {
    std::vector<Match> selected;
    return for_each_block([&](const Block& block) {
      selected.clear();
      block.for_each([&](Pile pile, Answer moves) {
        if (selection.holds(moves)) selected.push_back({pile, moves});
      });
      if (!selected.empty()) visit(selected);
    });
  }
  Wanted hull{max_u64, 0, selection.impossible};
  for (const auto& [least, most] : selection.moves) {
    hull.least = std::min(hull.least, divide_up(least, scale_.cost));
    hull.most = std::max(hull.most, most == max_u64 ? most : most / scale_.cost);
  }
  if (!has_multiples()) return;
  Hunt(answerer_, meter_, hull).run(low_, high_, [&](std::span<Match> found) {
    found = scaled(found);
    if (selection.moves.size() > 1) {  // Otherwise the hull is the selection.
      const auto is_left_out = [&](const Match& match) { return !selection.holds(match.moves); };
      found = {found.begin(), std::remove_if(found.begin(), found.end(), is_left_out)};
    }
    if (!found.empty()) visit(found);
    return true;
  });
}

std::span<Match> RangeQuestions::scaled(std::span<Match> matches) const {
  if (unit_ == 1 && scale_.cost == 1) return matches;
  for (Match& match : matches) match = {match.pile * unit_, scale_.of(match.moves)};
  return matches;
}

void RangeQuestions::for_each_record_batch(
    const std::function<void(std::span<const Match>)>& visit) {
  const auto visit_scaled = [&](std::span<Match> found) { return visit(scaled(found)), true; };
  if (!has_multiples() || answerer_.list_records(low_, high_, meter_, visit_scaled)) return;
  Hunt(answerer_, meter_, possible_piles, Hunt::Keeps::records).run(low_, high_, visit_scaled);
}

void RangeQuestions::for_each_row(bool counts, const std::function<void(Row&)>& visit) {
  Row row{first_, first_};
  const auto visit_next = [&](Answer answer, std::string_view plays) {
    row.answer = answer;
    if (counts) row.count = plays;
    visit(row);
    row.pile = ++row.total;
  };
  if (!counts) {
    return for_each_block([&](const Block& block) {
      block.for_each([&](Pile, Answer answer) { visit_next(answer, ""); });
    });
  }
  const auto skip_to = [&](Signed end) {
    while (row.pile < end) {
      visit_next(std::nullopt, "0");
      if (row.pile % 4096 == 0) meter_.check_limits();
    }
  };
  Counter counter(as_counting(answerer_), meter_);
  if (has_multiples()) {
    counter.count_range(low_, high_, [&](const Counts& some) {
      some.for_each([&](const Match& match, std::string_view plays) {
        if (unit_ > 1) skip_to(Signed{match.pile} * unit_);
        visit_next(scale_.of(match.moves), plays);
      });
    });
  }
  skip_to(Signed{last_} + 1);
}

Sighting RangeQuestions::find(Landmark what, bool is_open) {
  meter_.tick();
  // Of two piles in a row, one is no multiple.
  if (unit_ > 1 && (what == Landmark::first_impossible || what == Landmark::last_impossible)) {
    const bool is_first = what == Landmark::first_impossible;
    if (is_open && !is_first) return {.is_endless = true};
    const Pile end = is_first ? first_ : last_;
    if (end % unit_ != 0 || !answerer_.answer(end / unit_, Side::exactly, meter_)) return {end};
    if (first_ < last_) return {is_first ? first_ + 1 : last_ - 1};
    if (is_open) reject_size();
    return {};
  }
  if (!has_multiples() && !is_open) return {};
  const Scope scope{low_, high_, is_open};
  Sighting sighting = what == Landmark::greedy_fails
                          ? as_game(answerer_, "greedy").find_greedy_failure(scope, meter_)
                          : find_landmark(answerer_, what, scope, meter_);
  if (sighting.pile) *sighting.pile *= unit_;
  return sighting;
}

}  // namespace stones::detail
