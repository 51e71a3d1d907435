// The descent through single takes, ranges and progressions.
#include <algorithm>

#include "engines/general/descent.hpp"

namespace stones::detail {

/// Later places have fewer takes to offer, so once the outlook is bad it stays so.
Descent::Step Descent::advance(ListedChoice& choice) {
  std::optional<Step> step;
  while (!step && choice.place < list_->first_dense) {
    if (choice.times == 0) {
      meter_->tick(7);
      if (outlook(choice.place, choice.node) != Outlook::hopeful) break;
      choice.left = left_[list_->parts[choice.place].team];
      choice.times = most_times(choice);
    } else {
      --choice.times;
    }
    step = use_part(choice);
    if (!step) ++choice.place;
  }
  if (step && step != Step::exhausted) return *step;
  if (choice.place == list_->first_dense && choice.node.moves > 0) {
    return step_of(leave_listed(choice.place++, choice.node));
  }
  remember_failure(choice);
  return Step::exhausted;
}

/// All other moves need room too. If the team's others are smaller, fewer times always fit better.
Count Descent::most_times(ListedChoice& choice) {
  const SearchPart& part = list_->parts[choice.place];
  const Pile rest = choice.node.rest;
  if (choice.left == 0 || part.low > rest) return 0;
  Count times = std::min(part.max_moves, rest - part.low < part.low ? 1 : rest / part.low);
  if (times > choice.left) {
    times = choice.left;
    note_cut_for_want_of_moves();
  }
  choice.room = rest;  // The outlook was hopeful, so this stays above 0.
  for (std::size_t team = 0; team < list_->teams.count; ++team) {
    if (team != part.team) choice.room -= left_[team] * list_->part_of(team, choice.place).smallest;
  }
  if (fits(choice, times) || list_->parts[part.next].smallest >= part.low) return times;
  return last_where(0, times, [&](Count fewer) { return fits(choice, fewer); });
}

bool Descent::fits(const ListedChoice& choice, Count times) const {
  const SearchPart& part = list_->parts[choice.place];
  return part.least_total(times) + Wide{choice.left - times} * list_->parts[part.next].smallest <=
         choice.room;
}

/// Goes on with the part made choice.times times, or else fewer. Nothing if it must go unused.
std::optional<Descent::Step> Descent::use_part(ListedChoice& choice) {
  const SearchPart& part = list_->parts[choice.place];
  const Node& node = choice.node;
  std::optional<Step> step;
  for (Count& times = choice.times; times > 0 && !step; --times) {
    meter_->tick(7);
    if (!fits(choice, times)) continue;
    left_[part.team] = choice.left - times;
    const Wide least = part.least_total(times);
    const Node child{node.rest - static_cast<Pile>(least), node.width, node.step,
                     node.moves - times};
    const Wide spread = part.most_total(times) - least;
    const bool is_filtered =
        spread == 0 && child.width == 0 && !filters_.may_take(child.rest, child.moves);
    if (is_filtered) note_cut_for_want_of_moves();
    // The test below spares the tries with fewer times, and those of all later parts. After the
    // last try it is skipped, which loses nothing: the next part's own outlook then ends the choice
    // as soon. Most parts fit only once, so that saves half the outlooks.
    if (is_filtered && times == 1) continue;
    // If the later parts cannot make up the rest now, they cannot when they replace some of these
    // moves either, since no move of theirs takes more. That includes replacing all. With the takes
    // 25, 10 and 1, three moves for 65 leave 15 after two 25s. A 10 falls short, so after one 25
    // two 10s fall shorter still.
    const Pile width = static_cast<Pile>(std::min<Wide>(child.rest, child.width + spread));
    if (outlook(choice.place + 1, {child.rest, width, 1, child.moves}) == Outlook::too_little &&
        part.outweighs_later) {
      step = Step::exhausted;
    } else if (!is_filtered) {
      return step_of(enter_widened(choice.place + 1, child, spread, part.step));
    }
  }
  left_[part.team] = choice.left;
  return step;
}

/// The node's total may also be raised by multiples of `step` up to `spread`. Two such progressions
/// add up to one if the finer is long enough to fill the gaps of the coarser. Otherwise each total
/// of the new one is tried by itself.
bool Descent::enter_widened(std::size_t place, Node node, Wide spread, Pile step) {
  const auto leaves_no_gap = [](Wide width, Pile fine, Pile coarse) {
    return coarse % fine == 0 && width >= coarse - fine;
  };
  if (spread > 0 && !leaves_no_gap(node.width, node.step, step)) {
    if (node.width > 0 && !leaves_no_gap(spread, step, node.step)) {
      const Wide totals = std::min<Wide>(spread, node.rest) / step + 1;
      choices_.emplace_back(TotalChoice{place, node, step, totals});
      return false;
    }
    node.step = step;
  }
  node.width = static_cast<Pile>(std::min<Wide>(node.width + spread, node.rest));
  return enter(place, node);
}

}  // namespace stones::detail
