#include "solver/bag_ranges.hpp"

#include "hunts/census.hpp"

namespace stones::detail {

void BagRanges::scan(const std::function<bool(const Block&)>& visit) {
  bags_.for_each_block(first_, last_, meter_, [&](const Block& block) {
    const bool goes_on = visit(block);
    next_pile_ = std::min(block.last(), max_u64 - 1) + 1;
    return goes_on;
  });
}

void BagRanges::for_each_block(const std::function<void(const Block&)>& visit) {
  scan([&](const Block& block) { return visit(block), true; });
}

void BagRanges::census(const std::function<void(const CensusRow&)>& visit) {
  Census census(0, 1, bags_.budget(), visit);
  for_each_block([&](const Block& block) { census.add({block.last(), block}); });
  census.finish();
}

void BagRanges::scan_for(bool keeps_impossible, const std::function<bool(Answer)>& keeps,
                         const std::function<void(std::span<const Match>)>& visit) {
  if (!keeps_impossible) {
    last_ = static_cast<Pile>(std::min<Signed>(last_, bags_.largest_total(meter_)));
  }
  std::vector<Match> kept;
  for_each_block([&](const Block& block) {
    kept.clear();
    block.for_each([&](Pile pile, Answer moves) {
      if (keeps(moves)) kept.push_back({pile, moves});
    });
    if (!kept.empty()) visit(kept);
  });
}

void BagRanges::for_each_match(const Selection& selection,
                               const std::function<void(std::span<const Match>)>& visit) {
  scan_for(
      selection.impossible, [&](Answer moves) { return selection.holds(moves); }, visit);
}

void BagRanges::for_each_record_batch(const std::function<void(std::span<const Match>)>& visit) {
  Answer most;
  scan_for(
      false, [&](Answer moves) { return moves > most && (most = moves); }, visit);
}

void BagRanges::for_each_count(const Solver::VisitCount& visit) {
  bags_.require_countable();
  Job::Stage stage(meter_.job(), static_cast<double>(last_ - first_) + 1);
  // A count may list more parts, which the answers of a block must not be in the middle of.
  for (std::vector<Match> piles;; first_ = piles.back().pile + 1) {
    const Pile end = last_within(first_, std::clamp<Pile>(16 * piles.size(), 64, 1 << 16), last_);
    piles.clear();
    bags_.for_each_block(first_, end, meter_, [&](const Block& block) {
      block.for_each([&](Pile pile, const Answer& answer) {
        Match& match = piles.emplace_back();  // A temporary would stall each copy.
        match.pile = pile;
        if (answer) match.moves = *answer;
      });
      return true;
    });
    const Meter::Booking booking(meter_, BagQuestions::counting);
    for (const auto& [pile, answer] : piles) {
      visit(pile, answer, answer ? bags_.count({pile, *answer}, last_, meter_) : "0");
      next_pile_.store(std::min(pile, max_u64 - 1) + 1, std::memory_order_relaxed);
    }
    stage.advance(static_cast<double>(piles.size()));
    if (end == last_) return;
  }
}

Sighting BagRanges::find(Landmark what, bool is_open) {
  if (what == Landmark::greedy_fails) throw InputError("greedy knows no negative takes or costs");
  if (what == Landmark::first_impossible || what == Landmark::last_impossible) {
    return find_impossible(what == Landmark::first_impossible, is_open);
  }
  const bool is_first = what == Landmark::first_possible;
  if (is_open && !is_first && bags_.largest_total(meter_) == boundless) return {.is_endless = true};
  const Signed start = is_first ? first_ : is_open ? bags_.largest_total(meter_) : last_;
  const std::optional<Reached> nearest =
      bags_.reach(start, is_first ? Side::at_least : Side::at_most, meter_);
  if (!nearest || nearest->total < first_ || nearest->total > last_) return {};
  return {static_cast<Pile>(nearest->total)};
}

/// After a run of possible piles as long as a take that any play may add, all are possible.
Sighting BagRanges::find_impossible(bool is_first, bool is_open) {
  if (is_open && !is_first && bags_.has_gaps_for_ever(meter_)) return {.is_endless = true};
  std::optional<Pile> found;
  Signed run = 0;
  scan([&](const Block& block) {
    block.for_each([&](Pile pile, Answer moves) {
      run = moves ? run + 1 : 0;
      if (!moves && !(is_first && found)) found = pile;
    });
    const Signed closing = bags_.closing_take();
    return !(is_first && found) && (closing == 0 || run < closing);
  });
  return {found};
}

}  // namespace stones::detail
