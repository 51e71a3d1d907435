#include "counts/counter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "counts/play_count.hpp"
#include "counts/plays_estimate.hpp"
#include "counts/sparse_recurrence.hpp"

namespace stones::detail {
namespace {

/// Listing gives way to a method of known cost once it has spent this share of its price, and is
/// not tried if so many steps for each pile would pass that price.
constexpr double counting_head_start = 16;
constexpr double steps_per_listed_pile = 2000;

/// Estimates are rough, so a count is refused only if it seems to need so many times the limits,
/// and a moment of listing has not finished it.
constexpr double benefit_of_the_doubt = 10;
constexpr Steps steps_before_refusing = 1 << 22;

/// A pile is said to be within reach only if it seems to need no more than this share of them.
constexpr double safe_share = 0.3;

/// Below this, a count is simply made. Above the other, which is a month, no limit would help.
constexpr double steps_worth_weighing = 1e7;
constexpr double endless_steps = 1e15;

constexpr double steps_per_listed_play = 30;

/// Up to this length, the count by states may finish what no listing could.
constexpr Count longest_count_by_states = 1 << 12;

}  // namespace

std::span<const CountMethod* const> all_count_methods() {
  static constexpr std::array methods{&by_knapsack, &by_ordered_table, &by_lengths_table,
                                      &by_boxes,    &by_series,        &by_series_of_lengths,
                                      &by_fraction, &by_halving,       &by_chain,
                                      &by_gaps,     &by_pairs,         &by_difference};
  return methods;
}

Counter::Counter(Chooser& chooser, KeptCounts& kept, Meter& meter)
    : chooser_(chooser),
      ordered_(chooser.context().question.ordered),
      arithmetic_{chooser.context().question.modulus, chooser.context().budget, meter},
      kept_(kept) {
  if (chooser.context().aim == Aim::greedy) {
    throw InputError("greedy has one play, which is not counted");
  }
}

void Counter::count(CountedPiles piles, const Visit& visit) {
  Meter& meter = arithmetic_.meter;
  while (piles.size() > 1) {
    Offer offer = cheapest(piles);
    // The piles below one that is out of reach still get their counts.
    if (offer.method != nullptr && seems_out_of_reach(offer, piles.back())) offer = {};
    double listing = 0;
    for (std::size_t index = 0; index < piles.size() && listing <= offer.steps; ++index) {
      if (piles[index].moves) listing += steps_per_listed_pile;
    }
    const bool is_cheap = offer.method != nullptr && offer.steps < listing;
    const double allowance = offer.method == nullptr ? 0x1p63
                             : is_cheap              ? 0
                                                     : offer.steps / counting_head_start;
    meter.within(static_cast<Steps>(std::min(allowance, 0x1p63)), [&] {
      for (; allowance > 0 && !piles.empty(); piles = piles.after(1)) count_one(piles[0], visit);
    });
    if (piles.empty() || count_by(offer, piles, visit)) return;
  }
  if (!piles.empty()) count_one(piles[0], visit);
}

void Counter::count_one(const Match& pile, const Visit& visit) {
  const CountedPiles piles(pile);
  if (!pile.moves) return visit({piles, CountCells(arithmetic_, 0)});
  while (true) {
    const Offer offer = cheapest(piles);
    if (seems_out_of_reach(offer, pile)) {
      const std::optional<CountCells> few = list_within(steps_before_refusing, pile, false);
      return few ? visit({piles, *few}) : refuse(offer, pile);
    }
    const double allowance =
        offer.method == nullptr ? 0x1p63 : std::min(offer.steps / counting_head_start, 0x1p63);
    std::optional<CountCells> listed;
    if (offer.method == nullptr || offer.steps > steps_per_listed_pile) {
      // Plays that were too many for a table's memory are too many to list.
      if (offer.method == nullptr && !too_large_.empty() &&
          chooser_.context().question.plays == Question::Plays::of_lengths) {
        throw LimitError(LimitError::Cause::memory, "the count needs more memory than the limit");
      }
      listed = list_within(static_cast<Steps>(allowance), pile, offer.method == nullptr);
    }
    if (listed) return visit({piles, *listed});
    if (count_by(offer, piles, visit)) return;
  }
}

std::optional<CountCells> Counter::list_within(Steps allowance, const Match& pile,
                                               bool is_last_resort) {
  const Meter::Booking booking(arithmetic_.meter, "count by listing");
  try {
    return arithmetic_.meter.result_within(allowance, [&] {
      CountCells count = count_by_listing(chooser_, pile, ordered_, arithmetic_);
      arithmetic_.meter.count_piles(1);
      return count;
    });
  } catch (const LimitError& error) {
    if (!is_last_resort || error.cause() != LimitError::Cause::time) throw;
    throw LimitError(
        error.cause(),
        std::string(error.what()) +
            " while plays were listed one by one, as no table fits the memory" +
            (ordered_ && !arithmetic_.modulus ? " (a count modulo a number reaches further)" : ""));
  }
}

Counter::Offer Counter::cheapest(CountedPiles piles) const {
  const CountTask task = task_for(piles);
  const double most_cells = static_cast<double>(arithmetic_.budget.available()) / sizeof(Count);
  Offer best;
  std::optional<double> words;
  for (const CountMethod* const method : all_count_methods()) {
    const auto has_failed = [&](auto failure) {
      return failure.first == method && failure.second <= task.last();
    };
    const auto price = std::any_of(too_large_.begin(), too_large_.end(), has_failed)
                           ? std::nullopt
                           : method->price(task);
    if (!price || price->cells > std::min(most_cells, 0x1p31)) continue;
    const Offer offer{method, price->steps, price->cells, price->growth};
    if (best.method != nullptr && !words &&
        std::min(best.steps, offer.steps) > steps_worth_weighing / 100) {
      words = words_for(piles.back());
    }
    if (best.method == nullptr ||
        offer.steps_for(words.value_or(1)) < best.steps_for(words.value_or(1))) {
      best = offer;
    }
  }
  return best;
}

double Counter::words_for(const Match& pile) const {
  // The estimate leaves out some takes, and so is low.
  return arithmetic_.modulus ? 1 : 1 + estimate_plays(chooser_.context(), pile, ordered_).bits / 40;
}

std::optional<LimitError::Cause> Counter::obstacle(const Offer& offer, const Match& pile,
                                                   double leeway) const {
  const double words = words_for(pile);
  if (offer.method == nullptr) {
    return pile.pile >> 31 == 0 ? LimitError::Cause::memory : LimitError::Cause::size;
  }
  const double steps = offer.steps_for(words);
  if (steps > endless_steps) return LimitError::Cause::size;
  if (offer.cells * words * sizeof(Count) / leeway >
      static_cast<double>(arithmetic_.budget.available())) {
    return LimitError::Cause::memory;
  }
  if (steps / leeway > steps_in_time_limit(chooser_.context().limits)) {
    return LimitError::Cause::time;
  }
  return std::nullopt;
}

bool Counter::seems_out_of_reach(const Offer& offer, const Match& pile) const {
  if (offer.method != nullptr &&
      (offer.steps < steps_worth_weighing || !obstacle(offer, pile, benefit_of_the_doubt))) {
    return false;
  }
  const GameContext& context = chooser_.context();
  // A listing visits each play once, however many orders it has.
  const PlaysEstimate plays = estimate_plays(context, pile, false);
  if (!ordered_ && plays.moves <= longest_count_by_states &&
      task_for(CountedPiles(pile)).takes() <=
          static_cast<double>(most_counted_takes * context.game.players())) {
    return false;
  }
  const double most_steps =
      std::min(steps_in_time_limit(context.limits) * benefit_of_the_doubt, endless_steps);
  return plays.bits > std::log2(most_steps / steps_per_listed_play);
}

void Counter::refuse(const Offer& offer, const Match& pile) const {
  Pile reach = last_where_near(0, 0, pile.pile - 1, [&](Pile smaller) {
    // As two piles, it gets no offer that needs the true length of a play.
    const Match match{smaller, std::min(pile.moves.value_or(0), smaller)};
    const std::array twice{match, match};
    return smaller == 0 || !obstacle(cheapest(std::span<const Match>(twice)), match, safe_share);
  });
  Pile scale = 1;
  for (; reach >= 100; reach /= 10) scale *= 10;
  reach *= scale;
  throw OutOfReach(
      obstacle(offer, pile, 1).value_or(LimitError::Cause::size),
      LimitError::Message{"pile {} is out of reach: it has too many plays to list, and "
                          "within the limits a table counts those of piles up to about {}",
                          {pile.pile, reach}},
      reach);
}

bool Counter::count_by(const Offer& offer, CountedPiles piles, const Visit& visit) {
  std::optional<CountCells> counts;
  fits_in_memory([&] {
    const Meter::Booking booking(arithmetic_.meter, offer.method->name);
    counts.emplace(offer.method->count(task_for(piles)));
    arithmetic_.meter.count_piles(piles.size());
  });
  if (counts) visit({piles, *counts});
  if (!counts) too_large_.emplace_back(offer.method, piles.back().pile);
  return counts.has_value();
}

}  // namespace stones::detail
