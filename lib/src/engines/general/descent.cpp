// The start of a descent, and the cuts that apply at each of its nodes.
#include "engines/general/descent.hpp"

#include <bit>
#include <cassert>
#include <numeric>

namespace stones::detail {

const IndexedParts& Descent::prepare(const Request& request, Meter& meter) {
  // A dense family is listed if it is short up to the limit, so a far smaller pile gets new parts.
  const bool has_dense = list_ && list_->first_dense < list_->end();
  if (is_reusable_ && request.stocks == nullptr && request.aim == listed_for_.aim &&
      request.respects_supplies == listed_for_.respects_supplies &&
      request.pile <= listed_for_.pile && (!has_dense || request.pile > listed_for_.pile >> 16)) {
    return *list_;
  }
  is_reusable_ = false;
  filters_.forget_parts();
  listed_for_ = request;
  listed_for_.pile = max_u64 >> std::countl_zero(request.pile);
  list_.emplace(context_, request, listed_for_.pile);
  ++run_;
  is_reusable_ = request.stocks == nullptr;
  meter.tick(100 * list_->parts.size());
  return *list_;
}

bool Descent::finds(const Request& request, Count moves, Meter& meter) {
  meter_ = &meter;
  filters_.prepare(*list_, request.pile, meter);
  const OnExit earn([&, before = meter.steps()] { filters_.earn(meter.steps() - before, moves); });
  left_ = list_->teams.quotas(moves, request.mover);
  cuts_for_want_of_moves_ = 0;
  if (!list_->may_leave_out) {
    code_ = TurnsCode(left_, list_->teams.count);
    ++run_;
    refuted_.mark_stale();
  }
  if (search({request.pile, request.slack, 1, moves})) return true;
#if !defined(NDEBUG)
  // The invariant: no play is longer than its pile, so the largest quota must fail too.
  if (list_->may_leave_out && !lacked_moves() && request.pile < 1 << 12) {
    ++run_;
    left_[0] = request.pile;
    assert(!search({request.pile, request.slack, 1, request.pile}));
    cuts_for_want_of_moves_ = 0;
  }
#endif
  return false;
}

bool Descent::search(const Node& root) {
  choices_.clear();
  if (enter(0, root)) return true;
  while (!choices_.empty()) {
    const Step step = std::visit([&](auto& choice) { return advance(choice); }, choices_.back());
    if (step == Step::finds_play) return true;
    if (step == Step::exhausted) choices_.pop_back();
  }
  return false;
}

Descent::Step Descent::advance(TotalChoice& choice) {
  if (choice.count-- == 0) return Step::exhausted;
  meter_->tick(5);
  Node node = choice.node;
  node.width = std::min(node.width, node.rest);
  choice.node.rest -= choice.step;
  return step_of(enter(choice.place, node));
}

/// The teams' turns add up to less than 2^64, so no sum of their products with takes can wrap.
Descent::Outlook Descent::outlook(std::size_t place, const Node& node) {
  const Pile due = node.rest - node.width;
  Wide most = 0;
  Wide least = 0;
  Pile divisor = node.width == 0 ? 0 : node.step;
  bool lacks_takes = false;
  for (std::size_t team = 0; team < list_->teams.count; ++team) {
    const Count left = left_[team];
    if (left == 0) continue;
    const SearchPart& part = list_->part_of(team, place);
    lacks_takes |= left > part.turns;
    most += list_->most_of(part, left, due);
    least += Wide{left} * part.smallest;
    if (divisor != 1) divisor = part.divisor == 1 ? 1 : std::gcd(divisor, part.divisor);
  }
  if (most < due) {
    // Beyond the capacity of the parts, no number of moves would be enough.
    if (due <= list_->part_of(0, place).capacity) note_cut_for_want_of_moves();
    return Outlook::too_little;
  }
  if (lacks_takes && !list_->may_leave_out) return Outlook::too_little;
  // Each take is its team's smallest plus a multiple of the divisor, and so is the width.
  const bool wrong =
      least > node.rest || (divisor > 1 && static_cast<Pile>(node.rest - least) % divisor != 0);
  return wrong ? Outlook::wrong : Outlook::hopeful;
}

/// Goes on from a node, unless the same state has failed before.
bool Descent::enter(std::size_t place, const Node& node) {
  // With fewer moves left, searching a state again costs less than looking it up.
  constexpr Count fewest_remembered_moves = 4;
  const bool by_budget = list_->may_leave_out;
  if (node.moves == 0 || by_budget) {
    spare_moves_ = node.moves;
    if (node.is_done()) return true;
  }
  place = list_->skip_large(place, node.rest);
  const std::size_t places = list_->parts.size();
  const bool key_fits = place >> 24 == 0 && (by_budget || code_.size <= max_u64 / 2 / places);
  if (node.moves < fewest_remembered_moves || node.width > 0 || place >= list_->first_dense ||
      !key_fits) {
    choices_.emplace_back(ListedChoice{place, node});
    return false;
  }

  // With exact quotas, the cache holds the run in which a state failed. Where moves may be left
  // out, it holds the largest budget that failed, or 2^64-1 if no cut below was for want of moves.
  const StateCache::Key key{node.rest, by_budget
                                           ? Pile{1} << 63 | run_ << 24 | place
                                           : code_.of(left_, list_->teams.count) * places + place};
  meter_->tick(refuted_.steps_per_use());
  const Count known = refuted_.recall(key);
  if (by_budget ? known < node.moves : known != run_) {
    choices_.emplace_back(ListedChoice{place, node, key, cuts_for_want_of_moves_});
  } else if (known != max_u64) {
    note_cut_for_want_of_moves();
  }
  return false;
}

void Descent::remember_failure(const ListedChoice& choice) {
  if (!choice.key) return;
  const Count budget = cuts_for_want_of_moves_ == choice.cuts_before ? max_u64 : choice.node.moves;
  refuted_.remember(*choice.key, list_->may_leave_out ? budget : run_);
}

}  // namespace stones::detail
