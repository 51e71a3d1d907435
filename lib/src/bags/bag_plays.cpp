// BagAnswerer: a pile's plays.
#include "bags/bag_answerer.hpp"
#include "bags/bag_walk.hpp"
#include "plays/tallies.hpp"

namespace stones::detail {

void BagAnswerer::for_each_play(Reached reached, bool all, Meter& meter,
                                const std::function<void(Play)>& visit) {
  const bool of_every_weight = all && !has_costs_ && question.plays == Question::Plays::of_lengths;
  if (all) require_end_of_plays(of_every_weight);
  const Found found = find(reached.total, Side::exactly, meter).value();
  if (of_every_weight) list_for_all_plays(reached.total, meter);
  const auto visit_uses = [&](const Uses& uses) {
    Tallies tallies(1, max_u64);
    for (std::size_t index = 0; index < uses.size(); ++index) {
      if (uses[index] > 0) tallies.add(listed_.parts()[index], uses[index]);
    }
    visit(std::move(tallies).into_play(reached.total));
    return all;
  };
  const std::optional<Uses> at_hand =
      open_goal_ && has_costs_ && !has_lengths_ && !all
          ? listed_.lightest(weights_).greatest_at_hand(*open_goal_, meter)
          : std::nullopt;
  if (at_hand) {
    visit_uses(*at_hand);
  } else {
    walk_in_order(reached.total, found, meter, visit_uses);
  }
}

void BagAnswerer::require_end_of_plays(bool of_every_cost) const {
  if (can_idle() && (of_every_cost || (has_costs_ && listed_.stays().for_free))) {
    throw InputError(
        "there is no end of such plays, since the take 0 has no limit; give a supply or a length "
        "with an end, or leave 0 out with --min-take 1");
  }
  if (can_circle() &&
      (of_every_cost || (has_costs_ && listed_.rises().for_free && listed_.falls().for_free))) {
    throw InputError(
        "there is no end of such plays, since takes of both signs have no limit; give a supply, or "
        "a length with an end");
  }
  if (of_every_cost && listed_.rises().by_family && listed_.falls().by_family) {
    throw InputError(
        "there may be no end of such plays, since ever larger takes can be given back; give "
        "--max-take");
  }
}

void BagAnswerer::list_for_all_plays(Signed total, Meter& meter) {
  listed_.list_up_to(total + given_back(), 0, meter);
}

bool BagAnswerer::walk(Weights weights, const Goal& goal, Meter& meter, const VisitUses& visit) {
  const Meter::Booking booking(meter, "play walk");
  for (BagWalk bags(listed_.lightest(weights, goal.moves), goal, meter); bags.next();
       meter.check()) {
    if (!visit(bags.uses())) return false;
  }
  return true;
}

void BagAnswerer::walk_in_order(Signed total, const Found& found, Meter& meter,
                                const VisitUses& visit) {
  const Goal exact = Goal::exactly(total);
  const auto walk_length = [&](Count moves) {
    return walk({weights_.per_cost, 0},
                {total, total, false, moves, has_costs_ ? found.best.weight : 0}, meter, visit);
  };
  if (lengths_bind(total, total) ||
      (!has_costs_ && question.plays == Question::Plays::of_lengths)) {
    return for_each_length(exact, meter, walk_length, found.moves.value_or(0));
  }
  if (!has_costs_) {
    walk(weights_, {total, total, false, {}, found.best.weight}, meter, visit);
    return;
  }
  const Weights shortest = fewest_first();
  const Signed scale = size_of(shortest.per_cost);
  const Signed base = bounded_product(found.best.weight, scale);
  if (answer_of(found) >= boundless / 4 / scale) reject_overflow();
  const Signed fewest = listed_.lightest(shortest).find(exact, meter).value().weight - base;
  if (!walk(shortest, {total, total, false, {}, base + fewest}, meter, visit)) return;

  std::vector<Item> items = listed_.items({shortest.per_cost, -1});
  for (Item& item : items) {
    // The takes of one sign all have a cost, so this leaves no circle whose weight might fall.
    if (can_circle() && item.weight > 0) {
      item.supply =
          std::min(item.supply, clamp_to_u64(static_cast<Wide>(base / (item.weight + 1))));
    }
  }
  std::erase_if(items, [](const Item& item) { return item.supply == 0; });
  const Signed most =
      base - Lightest(std::move(items), {}, tools_).find(exact, meter).value().weight;
  for (Signed moves = fewest + 1; moves <= most && walk_length(static_cast<Count>(moves));) ++moves;
}

}  // namespace stones::detail
