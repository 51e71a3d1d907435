// BagAnswerer: a pile's answer, and those of a range.
#include "bags/bag_answerer.hpp"

namespace stones::detail {
namespace {

constexpr std::string_view listing_parts = "list of parts";

[[noreturn]] void reject_endless(const std::string& what, const std::string& why) {
  throw InputError("there is no " + what + ", since " + why +
                   "; give a supply, or a length with an end");
}

}  // namespace

BagAnswerer::BagAnswerer(const MoveSet& set, const Question& asked, const Limits& chosen,
                         MemoryBudget& memory)
    : CountingAnswerer(asked, chosen, memory),
      listed_(*PartTerms::of(set), question.cost, tools_),
      largest_take_(set.largest_up_to(max_u64).value_or(0)),
      has_costs_(set.has_costs() && question.cost != Question::Cost::ignored),
      has_lengths_(question.lengths[0].least > 0 || question.lengths[0].most < max_u64),
      weights_{0, has_lengths_                                 ? 0
                  : question.plays == Question::Plays::longest ? -1
                                                               : 1} {
  if (has_costs_) weights_ = {question.cost == Question::Cost::least ? 1 : -1, 0};
  if (question.plays == Question::Plays::greedy) {
    throw InputError("greedy knows no negative takes or costs");
  }
  if (has_costs_ && question.plays == Question::Plays::longest) {
    throw InputError(
        "with costs, the best plays are the cheapest or the dearest, and not the longest");
  }
  if (question.counts != Question::Counts::none) require_end_of_plays(counts_all());
  if (can_idle()) {
    if (weights_.per_move < 0) reject_endless("longest play", "the take 0 has no limit");
    if (weights_.per_cost < 0 && listed_.stays().at_a_cost) {
      reject_endless("greatest cost", "the take 0 has no limit");
    }
  }
  if (!can_circle()) return;
  const std::string why = "takes of both signs have no limit";
  if (weights_.per_move < 0) reject_endless("longest play", why);
  if (weights_.per_cost < 0 && (listed_.rises().at_a_cost || listed_.falls().at_a_cost)) {
    reject_endless("greatest cost", why);
  }
  if (has_costs_ && has_lengths_) reject_endless("last length to try", why);
}

std::optional<Reached> BagAnswerer::reach(Signed pile, Side side, Meter& meter) {
  const Meter::Booking booking(meter, listing_parts);
  open_goal_.reset();
  std::optional<Found> found = find(pile, side, meter);
  if (found && size_of(found->best.total) > max_u64) reject_overflow();
  if (found && side != Side::exactly && !has_costs_) {
    found = find(found->best.total, Side::exactly, meter);
  }
  return found ? std::optional(Reached{found->best.total, answer_of(*found)}) : std::nullopt;
}

Answer BagAnswerer::answer(Signed pile, Side side, Meter& meter) {
  needs_nearest_ = !has_costs_;
  const OnExit restore([&] { needs_nearest_ = true; });
  return Answerer::answer(pile, side, meter);
}

Count BagAnswerer::answer_of(const Found& found) const {
  return found.moves && !has_costs_ ? *found.moves
                                    : checked(static_cast<Wide>(size_of(found.best.weight)));
}

/// No take is above the total plus what the negative takes give back. A play that may be above the
/// pile needs a few more of each group, but none gains by passing over one of the same cost.
std::optional<BagAnswerer::Found> BagAnswerer::find(Signed pile, Side side, Meter& meter) {
  if (side == Side::exactly && latest_ && latest_->first == pile) return latest_->second;
  Signed room = first_guess_at_given_back(meter);
  if (weights_.per_cost < 0 && side != Side::exactly && longest_length() == max_u64) {
    if ((side == Side::at_least ? listed_.rises() : listed_.falls()).at_a_cost) {
      reject_endless("greatest cost", "one more take is always allowed");
    }
    if (side == Side::at_least) room = boundless;
  }
  const auto [least, most] = question.lengths.back();
  const Count beyond =
      side != Side::at_least ? 0 : std::max<Count>(most < max_u64 ? most : least, 1);
  while (true) {
    listed_.list_up_to(pile + room, beyond, meter);
    const std::optional<Found> found = find_among_listed(pile, side, meter);
    const Signed listed = listed_.listed_up_to();
    const Signed needed = listed == boundless ? 0 : largest_useful_take(found, pile, side);
    if (needed <= listed) {
      if (side == Side::exactly || (found && has_costs_)) {
        latest_.emplace(found ? found->best.total : pile, found);
      }
      return found;
    }
    room = std::min(needed - pile, 16 * (listed + size_of(pile) + 1));
  }
}

Signed BagAnswerer::first_guess_at_given_back(Meter& meter) {
  constexpr Signed likely_most_moves = 64;
  listed_.list_up_to(0, 0, meter);
  if (listed_.listed_up_to() == boundless || listed_.negatives().empty()) return 0;
  return std::min(given_back(), -likely_most_moves * listed_.negatives().back().take);
}

Signed BagAnswerer::given_back() const {
  const Signed all = capacity(listed_.negatives(), -1);
  if (all == 0 || longest_length() == max_u64) return all;
  return std::min(all, bounded_product(-listed_.negatives().back().take, longest_length()));
}

/// A play with a take t gives back at least t less the pile. So t is of no use if that is more than
/// any play can give back, or costs more than what has been found.
Signed BagAnswerer::largest_useful_take(const std::optional<Found>& found, Signed pile,
                                        Side side) const {
  const bool seeks_any_total = !found || (side != Side::exactly && !has_costs_);
  if (seeks_any_total) {
    // Further takes cannot help if the pile itself is made, or if they would make no new total.
    const bool is_settled = (found && found->best.total == pile) ||
                            (longest_length() == max_u64 && listed_.makes_every_total());
    return is_settled ? 0 : pile + given_back();
  }
  if (weights_.per_cost < 0 || weights_.per_move < 0) return pile + given_back();
  const Signed worth = has_costs_ ? found->best.weight : found->moves.value_or(found->best.weight);
  Signed most = 0;
  for (const Item& item : listed_.negatives()) {
    const Signed each = has_costs_ ? item.weight : 1;
    most =
        std::max(most, each == 0 ? boundless : bounded_product(-item.take, divide_up(worth, each)));
  }
  return pile + std::min(most, given_back());
}

std::optional<BagAnswerer::Found> BagAnswerer::find_among_listed(Signed pile, Side side,
                                                                 Meter& meter) {
  const Goal goal{side == Side::at_most ? -boundless : pile,
                  side == Side::at_least ? boundless : pile, side == Side::at_most};
  // Where plays can circle, every possible total has one that is long enough.
  if (!lengths_bind(goal.low, goal.high) || (can_circle() && side != Side::exactly)) {
    const std::optional<Best> best = find_of_any_length(goal, side, meter);
    return best ? std::optional(Found{*best}) : std::nullopt;
  }
  if (const std::optional<Found> found = find_if_long_enough(goal, side, meter)) return found;
  std::optional<Best> best;
  std::optional<Found> found;
  Signed lightest_move = boundless;
  for (const Item& item : listed_.items(weights_)) {
    lightest_move = std::min(lightest_move, item.weight);
  }
  for_each_length(goal, meter, [&](Count moves) {
    Goal of_length = goal;
    of_length.moves = moves;
    if (const std::optional<Best> other =
            listed_.lightest(weights_, moves).find(of_length, meter)) {
      keep_better(best, *other, goal);
      if (!found || found->best != *best) found = {*best, moves};
    }
    if (!best || !has_costs_) return !best || best->total != pile;
    return lightest_move <= 0 || bounded_product(lightest_move, Signed{moves} + 1) <= best->weight;
  });
  return found;
}

/// Without costs, a length is the answer itself, and so always matters.
bool BagAnswerer::lengths_bind(Signed low, Signed high) const {
  if (!has_lengths_ || !has_costs_) return has_lengths_;
  const Signed size = std::max({low, -high, Signed{0}});
  const Signed fewest = listed_.listed_up_to() == boundless ? divide_up(size, listed_.largest())
                                                            : std::min<Signed>(size, 1);
  if (longest_length() == max_u64 && question.lengths.back().least <= fewest) return false;
  const Signed most = UseBounds(listed_.items({0, 0}), {low, high}).moves();
  return listed_.listed_up_to() != boundless ||
         std::none_of(question.lengths.begin(), question.lengths.end(),
                      [&](auto range) { return range.least <= fewest && most <= range.most; });
}

std::optional<BagAnswerer::Found> BagAnswerer::find_if_long_enough(const Goal& goal, Side side,
                                                                   Meter& meter) {
  // Only the last length may keep the greatest cost within bounds.
  if (!has_costs_ || (weights_.per_cost < 0 && longest_length() < max_u64)) return std::nullopt;
  const std::optional<Best> best = find_of_any_length(goal, side, meter);
  const Weights weights = fewest_first();
  if (!best || size_of(best->weight) >= boundless / 4 / size_of(weights.per_cost)) {
    return std::nullopt;
  }
  const Signed moves =
      listed_.lightest(weights).find(Goal::exactly(best->total), meter).value().weight -
      best->weight * size_of(weights.per_cost);
  if (moves > max_u64 || !Selection{question.lengths}.holds(static_cast<Count>(moves))) {
    return std::nullopt;
  }
  return Found{*best, static_cast<Count>(moves)};
}

/// Each unit of cost weighs more than so many moves. For a bag that is not the cheapest becomes
/// cheaper by some exchange that leaves its total alone, and one of those moves at most twice as
/// many takes as the largest has units (Lambert 1987).
BagAnswerer::Weights BagAnswerer::fewest_first() const {
  const Signed moves = UseBounds(listed_.items({0, 0}), {-Signed{max_u64}, max_u64}).moves();
  return {weights_.per_cost * (1 + std::min(2 * listed_.largest(), moves)), 1};
}

/// Say that the total must be at least the pile. If the best bag passes it by the largest take or
/// more, then one take more or less is allowed too, and must be no better. So that bag has every
/// item that lowers the weight, or else the total, and no other. Any other best bag is near the
/// pile.
std::optional<Best> BagAnswerer::find_of_any_length(Goal goal, Side side, Meter& meter) {
  if (side == Side::exactly) return listed_.lightest(weights_).find(goal, meter);
  Lightest& lightest = listed_.lightest({weights_.per_cost, 0});
  const int sign = side == Side::at_least ? 1 : -1;
  std::vector<Item> gainful = lightest.items();
  std::erase_if(gainful, [&](const Item& item) {
    return item.weight > 0 || (item.weight == 0 && item.take * sign > 0);
  });
  const Signed towards = capacity(gainful, -sign);
  const Signed away = capacity(gainful, sign);
  if (away == boundless) reject_overflow();
  if (towards < boundless && away - towards >= goal.preferred() * sign) {
    Best all{(away - towards) * sign, 0};
    for (const Item& item : gainful) {
      all.weight = bounded(all.weight + bounded_product(item.weight, item.supply));
    }
    return all;
  }
  (sign > 0 ? goal.high : goal.low) = goal.preferred() + sign * listed_.largest();
  goal.is_open = true;
  goal.needs_nearest = needs_nearest_;
  open_goal_ = goal;
  return lightest.find(goal, meter);
}

void BagAnswerer::for_each_length(const Goal& goal, Meter& meter,
                                  const std::function<bool(Count)>& visit, Count from) {
  // Up to so many lengths are tried without first asking for the fewest moves.
  constexpr Signed few_lengths = 32;
  std::vector<Item> items = listed_.items({0, 0});
  meter.tick(20 * items.size());
  // Where the lengths have no end, an unlimited 0 gains nothing, or the question has been refused.
  // So it only fills a play up to the least length of a range.
  std::erase_if(items, [&](const Item& item) {
    return can_idle() && item.take == 0 && item.supply == unlimited;
  });
  const bool is_exact = goal.low == goal.high;
  Signed fewest = divide_up(std::max({goal.low, -goal.high, Signed{0}}), listed_.largest());
  // A play that is far past the pile is no worse without one of its takes, unless those gain.
  const Signed slack = is_exact ? 0 : weights_.per_cost < 0 ? boundless : listed_.largest();
  const Goal near{std::max(goal.low, goal.preferred() - slack),
                  std::min(goal.high, goal.preferred() + slack)};
  const Signed longest = UseBounds(items, near).moves();
  for (const auto [least, most] : question.lengths) {
    const Signed last = std::min<Signed>(
        most, is_exact && !can_idle() ? longest : std::max<Signed>(longest, least));
    if (is_exact && last - std::max<Signed>(least, fewest) > few_lengths) {
      const std::optional<Best> shortest = listed_.lightest({0, 1}).find(goal, meter);
      if (!shortest) return;
      fewest = shortest->weight;
    }
    for (auto moves = std::max<Signed>({least, from, fewest}); moves <= last; ++moves) {
      if (!visit(static_cast<Count>(moves))) return;
    }
  }
}

RangeTurn BagAnswerer::start_range() {
  return [this](const Stretch& stretch, Meter& meter, const Deliver& deliver) {
    const Meter::Booking booking(meter, listing_parts);
    return BlockMaker::run(stretch.first, meter, deliver,
                           [&](BlockMaker& blocks) { fill_blocks(blocks, stretch.last, meter); });
  };
}

void BagAnswerer::fill_blocks(BlockMaker& blocks, Pile last, Meter& meter) {
  // It stops at a pile whose answer may need a take that is not listed yet.
  const auto add_sure = [&](Signed pile, std::span<const Signed> weights) {
    const Signed listed = listed_.listed_up_to();
    const bool are_sure = listed == boundless || pile + weights.size() + given_back() <= listed;
    for (const Signed weight : weights) {
      if (!are_sure) {
        const auto found = weight == no_bag ? std::nullopt : std::optional(Found{{pile, weight}});
        if (largest_useful_take(found, pile++, Side::exactly) > listed) return false;
      }
      if (weight != no_bag && size_of(weight) > max_u64) reject_overflow();
      Answer& answer = blocks.add();
      if (weight != no_bag) answer = static_cast<Count>(size_of(weight));
    }
    return blocks.flush_if_due();
  };
  while (blocks.next() <= last && blocks.flush_if_due()) {
    const Signed room = first_guess_at_given_back(meter);
    const Signed end = listed_.listed_up_to() == boundless
                           ? last
                           : std::min<Signed>(last, 4 * blocks.next() + 4096);
    if (!lengths_bind(blocks.next(), end)) {
      listed_.list_up_to(end + room, 0, meter);
      listed_.lightest(weights_).find_each(blocks.next(), end, meter, add_sure);
    }
    if (blocks.next() > end || !blocks.flush_if_due()) continue;
    const Answer alone = answer(blocks.next(), Side::exactly, meter);
    blocks.add() = alone;
  }
}

}  // namespace stones::detail
