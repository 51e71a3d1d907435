#include "solver/range_questions.hpp"

#include <algorithm>

#include "choice/pile_answer.hpp"
#include "counts/counter.hpp"
#include "hunts/census.hpp"
#include "hunts/hunt.hpp"
#include "hunts/landmarks.hpp"
#include "hunts/records.hpp"
#include "runtime/block_cells.hpp"

namespace stones::detail {

RangeQuestions::RangeQuestions(Chooser& chooser, KeptCounts& counts, Pile unit, Pile first,
                               Pile last, std::atomic<Pile>& next_pile, Meter& meter)
    : chooser_(chooser),
      counts_(counts),
      meter_(meter),
      next_pile_(next_pile),
      unit_(unit),
      first_(first),
      last_(last),
      low_(divide_up(first, unit_)),
      high_(last / unit_) {
  meter.job().mark_done_up_to = [&next_pile, unit](Pile units) {
    next_pile = std::min(units * unit, max_u64 - 1) + 1;
  };
}

void RangeQuestions::for_each_block(const std::function<void(const Block&)>& visit) {
  if (!has_multiples()) return spread(std::span<const std::uint8_t>(), last_, visit);
  RangeChooser(chooser_).answer_range({low_, high_}, meter_, [&](const Report& report) {
    const auto& block = std::get<Block>(report.contents);
    if (unit_ == 1) {
      visit(block);
      meter_.job().mark_done_up_to(block.last());
    } else {
      const Pile end = last_within(block.last() * unit_, unit_, last_);
      std::visit([&](auto cells) { spread(cells, end, visit); }, BlockCells::of(block));
    }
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
  const GameContext& context = chooser_.context();
  Census census(largest_round(context.game), context.game.players(), context.budget,
                [&](const CensusRow& row) {
                  if (row.moves) return visit({row.moves, row.piles, row.first * unit_});
                  impossible.first = std::min(impossible.piles > 0 ? impossible.first : max_u64,
                                              row.first * unit_);
                  impossible.piles += row.piles;
                });
  if (has_multiples()) {
    RangeChooser(chooser_).answer_range({low_, high_, Stretch::Need::census}, meter_,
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
    hull = {std::min(hull.least, least), std::max(hull.most, most), hull.impossible};
  }
  if (!has_multiples()) return;
  Hunt(chooser_, meter_, hull).run(low_, high_, [&](std::span<Match> found) {
    if (selection.moves.size() > 1) {  // Otherwise the hull is the selection.
      const auto is_left_out = [&](const Match& match) { return !selection.holds(match.moves); };
      found = {found.begin(), std::remove_if(found.begin(), found.end(), is_left_out)};
    }
    if (const Pile unit = unit_; unit > 1) {
      for (Match& match : found) match.pile *= unit;
    }
    if (!found.empty()) visit(found);
    return true;
  });
}

void RangeQuestions::for_each_record_batch(
    const std::function<void(std::span<const Match>)>& visit) {
  if (!has_multiples()) return;
  find_records(chooser_, low_, high_, meter_, [&](std::span<Match> found) {
    for (Match& record : found) record.pile *= unit_;
    visit(found);
  });
}

void RangeQuestions::for_each_count(const Solver::VisitCount& visit) {
  Counter counter(chooser_, counts_, meter_);
  Wide next = first_;
  const auto visit_next = [&](Answer moves, std::string_view plays) {
    visit(static_cast<Pile>(next), moves, plays);
    next_pile_.store(clamp_to_u64(++next), std::memory_order_relaxed);
  };
  const auto skip_to = [&](Wide end) {
    while (next < end) {
      visit_next(std::nullopt, "0");
      if (next % 4096 == 0) meter_.check_limits();
    }
  };
  if (has_multiples()) {
    counter.count_range(low_, high_, [&](const Counts& counts) {
      counts.for_each([&](const Match& match, std::string_view plays) {
        if (unit_ > 1) skip_to(Wide{match.pile} * unit_);
        visit_next(match.moves, plays);
      });
    });
  }
  skip_to(Wide{last_} + 1);
}

Sighting RangeQuestions::find(Landmark what, bool is_open) {
  meter_.tick();
  // Of two piles in a row, one is no multiple.
  if (unit_ > 1 && (what == Landmark::first_impossible || what == Landmark::last_impossible)) {
    const bool is_first = what == Landmark::first_impossible;
    if (is_open && !is_first) return {.is_endless = true};
    if (is_impossible(is_first ? first_ : last_)) return {is_first ? first_ : last_};
    if (first_ < last_) return {is_first ? first_ + 1 : last_ - 1};
    if (is_open) reject_size();
    return {};
  }
  if (!has_multiples() && !is_open) return {};
  Sighting sighting = find_landmark(chooser_, what, low_,
                                    is_open ? std::nullopt : std::optional(high_), high_, meter_);
  if (sighting.pile) *sighting.pile *= unit_;
  return sighting;
}

bool RangeQuestions::is_impossible(Pile pile) const {
  return pile % unit_ != 0 || !answer_pile(chooser_, {pile / unit_, 0}, meter_);
}

}  // namespace stones::detail
