// The descent through dense families. Their takes are stepped through from the largest down, so a
// sum of primes is found, never assumed. No move may be left out here.
#include <algorithm>
#include <cassert>

#include "engines/general/descent.hpp"

namespace stones::detail {

bool Descent::enter_dense(std::size_t place, const Node& node) {
  assert(place == list_->end() || !list_->may_leave_out);
  if (!is_better_spelled_out(place, node)) return use_dense(place, node, max_u64);
  for (Pile steps = 0; steps <= node.width / node.step; ++steps) {
    if (use_dense(place, {node.rest - steps * node.step, 0, 1, node.moves}, max_u64)) return true;
  }
  return false;
}

/// Whether to try each total of an interval by itself: exact totals can be factored, and a sparse
/// progression is quicker to step through than a dense family. Either way gives the same answer.
bool Descent::is_better_spelled_out(std::size_t place, const Node& node) const {
  if (node.width == 0 || place == list_->end()) return false;
  const Part& densest = list_->parts[list_->end() - 1];
  const Pile totals = node.width / node.step;
  if (densest.family == nullptr || (node.moves == 1 && node.step == 1)) return false;
  return totals <= tuning::most_totals_spelled_out ||
         (node.step > 1 && static_cast<double>(totals) <
                               densest.family->estimate_count(largest_needed(densest, node)));
}

/// If the width is the whole rest, the moves need only match it modulo the step. A take can then
/// give way to any smaller one of the same residue, provided that no supply stands in the way.
Pile Descent::largest_needed(const Part& part, const Node& node) {
  const Pile fitting = std::min(part.high, node.rest);
  if (node.width < node.rest || part.family == nullptr || part.supply != unlimited) return fitting;
  return std::min(fitting, part.family->enough_for_residue(node.rest, node.step, node.moves));
}

/// Goes on with the dense part at `place`, whose takes are at most `limit`, or with the later ones.
bool Descent::use_dense(std::size_t place, const Node& node, Pile limit) {
  if (node.moves == 0) return node.is_done();
  meter_->tick(10);
  if (outlook(place, node) != Outlook::hopeful || place == list_->end()) return false;
  const Part& part = list_->parts[place];
  const bool has_turns = left_[part.team] > 0;
  const bool may_go_unused = !has_turns || list_->parts[part.next].turns > 0;
  return depth_.deeper([&] {
    return (may_go_unused && use_dense(place + 1, node, max_u64)) ||
           (has_turns && use_dense_take(place, node, limit));
  });
}

/// Tries each take up to `limit` as the part's largest, with each number of copies.
bool Descent::use_dense_take(std::size_t place, const Node& node, Pile limit) {
  const Part& part = list_->parts[place];
  const Count left = left_[part.team];
  const OnExit restore([&] { left_[part.team] = left; });
  Wide least = 0;   // What all the moves take if each is its team's smallest.
  Wide others = 0;  // The most that the other teams and the width can add.
  for (std::size_t team = 0; team < list_->teams.count; ++team) {
    least += Wide{left_[team]} * list_->part_of(team, place).smallest;
    if (team != part.team) others += Wide{left_[team]} * list_->part_of(team, place + 1).largest;
  }
  others += node.width;
  assert(least <= node.rest);  // The outlook was hopeful.
  const Pile room = node.rest - static_cast<Pile>(least);
  const Pile later = list_->parts[part.next].largest;
  const bool is_alone = later == 0 && left == node.moves && node.width == 0;

  for (Pile take = std::min({limit, largest_needed(part, node), room + part.smallest});; --take) {
    take = next_take(part, take, node.rest, is_alone ? left : 0);
    // The team's other moves take no more than `next`, or than a later part has.
    const auto is_enough = [&](Count copies, Pile next) {
      return others + Wide{copies} * take + Wide{left - copies} * std::max(next, later) >=
             node.rest;
    };
    if (take == 0 || !is_enough(1, take)) return false;
    Count copies = std::min(left, copies_in_stock(part, take));
    if (take > part.smallest && copies > 1) {
      copies = std::min(copies, room / (take - part.smallest));
    }
    const Pile next = copies > 1 ? next_take(part, take - 1, 0, 0) : take - 1;
    // With nothing below this take, the team cannot do with fewer copies than it has moves.
    const Count fewest = next == 0 && later == 0 ? left : 1;
    for (; copies >= fewest && (later > take || is_enough(copies, next)); --copies) {
      left_[part.team] = left - copies;
      const Pile rest = node.rest - copies * take;
      const Node child{rest, std::min(node.width, rest), node.step, node.moves - copies};
      if (use_dense(place, child, next)) return true;
    }
  }
}

/// The part's largest take up to `limit` that may be one of `turns` which make `total`.
Pile Descent::next_take(const Part& part, Pile limit, Pile total, Count turns) {
  Steps steps = part.family != nullptr ? 0 : 50;
  const Pile take = part.family != nullptr
                        ? part.family->largest_in_sum(limit, total, turns, steps)
                        : list_->sets[part.team]->largest_up_to(limit).value_or(0);
  meter_->tick(steps);
  return take;
}

/// With supplies, a team is one player. A limited take that stands alone in the set has a listed
/// part, which spends its supply.
Count Descent::copies_in_stock(const Part& part, Pile take) const {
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
