// The descent through single takes, ranges and progressions.
#include <algorithm>

#include "engines/general/descent.hpp"

namespace stones::detail {

/// Tries each listed part as the next one that is used. Later places have fewer takes to offer, so
/// once the outlook is bad it stays so.
bool Descent::branch(std::size_t place, const Node& node) {
  for (; place < list_->first_dense; ++place) {
    meter_->tick(5);
    if (outlook(place, node) != Outlook::hopeful) return false;
    const Use use = use_part(place, node);
    if (use != Use::may_go_unused) return use == Use::finds_play;
  }
  return node.moves > 0 && outlook(place, node) == Outlook::hopeful && enter_dense(place, node);
}

/// Tries the part once or more, as often as possible first.
Descent::Use Descent::use_part(std::size_t place, const Node& node) {
  const Part& part = list_->parts[place];
  const Count left = left_[part.team];
  if (left == 0 || part.low > node.rest) return Use::may_go_unused;
  const OnExit restore([&] { left_[part.team] = left; });
  Count times =
      std::min(part.max_moves, node.rest - part.low < part.low ? 1 : node.rest / part.low);
  if (times > left) {
    times = left;
    note_cut_for_want_of_moves();
  }
  // All other moves need room too. If each of the team's own is smaller, fewer times always fit
  // better.
  Wide for_other_teams = 0;
  for (std::size_t team = 0; team < list_->teams.count; ++team) {
    if (team != part.team) {
      for_other_teams += Wide{left_[team]} * list_->part_of(team, place).smallest;
    }
  }
  const Pile smallest = list_->parts[part.next].smallest;
  const auto fits = [&](Count moves) {
    return part.least_total(moves) + Wide{left - moves} * smallest + for_other_teams <= node.rest;
  };
  if (!fits(times) && smallest < part.low) times = last_where(0, times, fits);

  for (; times > 0; --times) {
    meter_->tick(5);
    if (!fits(times)) continue;
    left_[part.team] = left - times;
    const Wide least = part.least_total(times);
    const Node child{node.rest - static_cast<Pile>(least), node.width, node.step,
                     node.moves - times};
    const Wide spread = part.most_total(times) - least;
    if (spread == 0 && child.width == 0 && !filters_.may_take(child.rest, child.moves)) {
      note_cut_for_want_of_moves();
      if (times == 1) break;
    }
    // If the later parts cannot make up the rest now, they cannot when they replace some of these
    // moves either, since no move of theirs takes more. That includes replacing all.
    const Pile width = static_cast<Pile>(std::min<Wide>(child.rest, child.width + spread));
    if (outlook(place + 1, {child.rest, width, 1, child.moves}) == Outlook::too_little &&
        part.outweighs_later) {
      return Use::fails_for_good;
    }
    if (depth_.deeper([&] { return widen(place + 1, child, spread, part.step); })) {
      return Use::finds_play;
    }
  }
  return Use::may_go_unused;
}

/// Goes on from a node whose total may also be raised by multiples of `step` up to `spread`. Two
/// such progressions add up to one if the finer is long enough to fill the gaps of the coarser.
/// Otherwise each total of the new one is tried by itself.
bool Descent::widen(std::size_t place, Node node, Wide spread, Pile step) {
  if (spread == 0 && node.width == 0) {
    return filters_.may_take(node.rest, node.moves) &&
           descend(place, node);  // use_part() noted it.
  }
  const auto leaves_no_gap = [](Wide width, Pile fine, Pile coarse) {
    return coarse % fine == 0 && width >= coarse - fine;
  };
  const auto go_on = [&](Pile rest, Wide width) {
    return descend(place,
                   {rest, static_cast<Pile>(std::min<Wide>(width, rest)), node.step, node.moves});
  };
  if (spread == 0 || leaves_no_gap(node.width, node.step, step)) {
    return go_on(node.rest, node.width + spread);
  }
  if (node.width == 0 || leaves_no_gap(spread, step, node.step)) {
    node.step = step;
    return go_on(node.rest, node.width + spread);
  }
  for (Wide raised = 0; raised <= std::min<Wide>(spread, node.rest); raised += step) {
    meter_->tick(5);
    if (go_on(node.rest - static_cast<Pile>(raised), node.width)) return true;
  }
  return false;
}

}  // namespace stones::detail
