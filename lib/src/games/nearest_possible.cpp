// GameAnswerer: the possible pile that is nearest to one end of a range.
#include "choice/pile_answer.hpp"
#include "engines/halves/halves.hpp"
#include "games/game_answerer.hpp"
#include "hunts/hunt.hpp"

namespace stones::detail {
namespace {

bool holds_possible(Chooser& chooser, Pile low, Pile high, Meter& meter) {
  if (low == 0 && chooser.context().next_length(0) == 0) return true;
  Request request = chooser.context().request_for(high);
  request.slack = subtract_to_zero(high, std::max<Pile>(low, 1));
  if (request.aim == Aim::longest) request.aim = Aim::shortest;  // Any play will do.
  return answer_request(chooser, request, meter).has_value();
}

/// The engines can tell whether an interval holds a possible pile.
std::optional<Pile> bisect(Chooser& chooser, Pile first, Pile last, bool from_last, Meter& meter) {
  Pile cleared = 0;  // No pile that is nearer than this is possible.
  const auto has_none_nearer = [&](Pile distance) {
    if (distance <= cleared) return true;
    if (holds_possible(chooser, from_last ? last - (distance - 1) : first + cleared,
                       from_last ? last - cleared : first + (distance - 1), meter)) {
      return false;
    }
    if (!from_last) meter.job().mark_done_up_to(first + (distance - 1));
    cleared = distance;
    return true;
  };
  const Pile distance = last_where_near(0, 0, last - first, has_none_nearer);
  const Pile pile = from_last ? last - distance : first + distance;
  if (distance == last - first && !holds_possible(chooser, pile, pile, meter)) return std::nullopt;
  return pile;
}

}  // namespace

std::optional<Pile> GameAnswerer::nearest_possible(Pile first, Pile last, bool from_last,
                                                   Meter& meter) {
  if (has_ones(context_)) return from_last ? last : first;
  if (context_.aim == Aim::greedy) {
    return (from_last ? last_wanted : first_wanted)(*this, possible_piles, first, last, meter);
  }

  // Few takes are met in the middle, unless bisection is much quicker.
  const std::vector<Item> items =
      context_.aim == Aim::least_length ? std::vector<Item>() : few_items(context_.game, last);
  const Goal goal{.low = first, .high = last, .prefers_high = from_last};
  Halves halves(budget);
  const std::optional<Steps> price = items.empty() ? std::nullopt : halves.price(items);
  const auto by_bisection = [&] { return bisect(chooser, first, last, from_last, meter); };
  if (const auto found = meter.result_within(price ? *price / head_start : max_u64, by_bisection)) {
    return *found;
  }
  const Meter::Booking booking(meter, "halves");
  const std::optional<Best> best = halves.lightest(items, goal, meter);
  return best ? std::optional(static_cast<Pile>(best->total)) : std::nullopt;
}

}  // namespace stones::detail
