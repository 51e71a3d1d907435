// The descent through dense families. Their takes are stepped through from the largest down, so a
// sum of primes is found, never assumed. No move may be left out here.
#include <algorithm>
#include <cassert>

#include "engines/general/descent.hpp"

namespace stones::detail {

bool Descent::leave_listed(std::size_t place, const Node& node) {
  assert(place == list_->end() || !list_->may_leave_out);
  if (!is_better_spelled_out(place, node)) return enter_dense(place, node, max_u64);
  if (outlook(place, node) != Outlook::hopeful) return false;
  choices_.emplace_back(TotalChoice{
      place, {node.rest, 0, 1, node.moves}, node.step, Wide{node.width} / node.step + 1});
  return false;
}

/// Whether to try each total of an interval by itself: exact totals can be factored, and a sparse
/// progression is quicker to step through than a dense family. Either way gives the same answer.
bool Descent::is_better_spelled_out(std::size_t place, const Node& node) const {
  if (node.width == 0 || place == list_->end()) return false;
  const SearchPart& densest = list_->parts[list_->end() - 1];
  const Pile totals = node.width / node.step;
  if (densest.family == nullptr || (node.moves == 1 && node.step == 1)) return false;
  return totals <= most_totals_spelled_out ||
         (node.step > 1 && static_cast<double>(totals) <
                               densest.family->estimate_count(largest_needed(densest, node)));
}

/// If the width is the whole rest, the moves need only match it modulo the step. A take can then
/// give way to any smaller one of the same residue, provided that no supply stands in the way.
Pile Descent::largest_needed(const SearchPart& part, const Node& node) {
  const Pile fitting = std::min(part.high, node.rest);
  if (node.width < node.rest || part.family == nullptr || part.supply != unlimited) return fitting;
  return std::min(fitting, part.family->enough_for_residue(node.rest, node.step, node.moves));
}

/// The takes of the part at `place` are at most `limit`.
bool Descent::enter_dense(std::size_t place, const Node& node, Pile limit) {
  if (node.moves == 0) return node.is_done();
  meter_->tick(10);
  if (outlook(place, node) != Outlook::hopeful || place == list_->end()) return false;
  const SearchPart& part = list_->parts[place];
  const Count left = left_[part.team];
  const bool may_go_unused = left == 0 || list_->parts[part.next].turns > 0;
  choices_.emplace_back(DenseChoice{place, node, limit, left, may_go_unused});
  return false;
}

/// First the part goes unused. Then each take is tried, falling, with ever fewer copies.
Descent::Step Descent::advance(DenseChoice& choice) {
  const std::size_t place = choice.place;
  const Node& node = choice.node;
  const SearchPart& part = list_->parts[place];
  left_[part.team] = choice.left;
  if (std::exchange(choice.may_go_unused, false)) {
    return step_of(enter_dense(place + 1, node, max_u64));
  }
  if (choice.left == 0) return Step::exhausted;
  if (choice.copies > 0) {
    --choice.copies;
  } else {
    Wide least = 0;
    choice.others = node.width;
    for (std::size_t team = 0; team < list_->teams.count; ++team) {
      least += Wide{left_[team]} * list_->part_of(team, place).smallest;
      if (team == part.team) continue;
      choice.others += Wide{left_[team]} * list_->part_of(team, place + 1).largest;
    }
    assert(least <= node.rest);  // The outlook was hopeful.
    choice.room = node.rest - static_cast<Pile>(least);
    const Pile most = std::min(largest_needed(part, node), choice.room + part.smallest);
    if (!pick_take(choice, std::min(choice.take, most))) return Step::exhausted;
  }
  // With nothing below this take, the team cannot do with fewer copies than it has moves.
  const Pile later = list_->parts[part.next].largest;
  while (choice.copies < (choice.next == 0 && later == 0 ? choice.left : 1) ||
         (later <= choice.take && !is_enough(choice, choice.copies, choice.next))) {
    if (!pick_take(choice, choice.take - 1)) return Step::exhausted;
  }
  left_[part.team] = choice.left - choice.copies;
  const Pile rest = node.rest - choice.copies * choice.take;
  return step_of(
      enter_dense(place, {rest, std::min(node.width, rest), node.step, node.moves - choice.copies},
                  choice.next));
}

/// Goes to the largest take up to `limit`, with as many copies as fit; false if none can do.
bool Descent::pick_take(DenseChoice& choice, Pile limit) {
  const SearchPart& part = list_->parts[choice.place];
  const Node& node = choice.node;
  const bool is_alone =
      list_->parts[part.next].largest == 0 && choice.left == node.moves && node.width == 0;
  const Pile take = choice.take = next_take(part, limit, node.rest, is_alone ? choice.left : 0);
  if (take == 0 || !is_enough(choice, 1, take)) return false;
  choice.copies = std::min(choice.left, copies_in_stock(part, take));
  if (take > part.smallest && choice.copies > 1) {
    choice.copies = std::min(choice.copies, choice.room / (take - part.smallest));
  }
  choice.next = choice.copies > 1 ? next_take(part, take - 1, 0, 0) : take - 1;
  return true;
}

/// The team's other moves take no more than `next`, or than a later part has.
bool Descent::is_enough(const DenseChoice& choice, Count copies, Pile next) const {
  const Pile later = list_->parts[list_->parts[choice.place].next].largest;
  return choice.others + Wide{copies} * choice.take +
             Wide{choice.left - copies} * std::max(next, later) >=
         choice.node.rest;
}

/// The part's largest take up to `limit` that may be one of `turns` which make `total`.
Pile Descent::next_take(const SearchPart& part, Pile limit, Pile total, Count turns) {
  Steps steps = part.family != nullptr ? 0 : 50;
  const Pile take = part.family != nullptr
                        ? part.family->largest_in_sum(limit, total, turns, steps)
                        : list_->sets[part.team]->largest_up_to(limit).value_or(0);
  meter_->tick(steps);
  return take;
}

/// With supplies, a team is one player. A limited take that stands alone in the set has a listed
/// part, which spends its supply.
Count Descent::copies_in_stock(const SearchPart& part, Pile take) const {
  if (!listed_for_.respects_supplies) return unlimited;
  const MoveSet& set = *list_->sets[part.team];
  const Count supply = supply_of(set, take);
  if (supply == unlimited) return supply;
  const Stock stock = listed_for_.stock(part.team);
  if (const Span* const span = span_at(set, take)) {
    const Pile high = std::min({span->high, stock.largest, listed_for_.pile, Terms::max_take(set)});
    if (span->low == high) return 0;
  }
  return subtract_to_zero(supply, stock.take == take ? stock.used : 0);
}

}  // namespace stones::detail
