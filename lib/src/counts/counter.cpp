#include "counts/counter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "choice/chooser.hpp"
#include "choice/race.hpp"

namespace stones::detail {
namespace {

/// The price of listing, for each possible pile.
constexpr double steps_per_listed_pile = 2000;
constexpr double steps_per_listed_play = 30;
constexpr std::string_view listing = "count by listing";

/// Estimates are rough, so a count is refused only if it seems to need so many times the limits,
/// and a moment of listing has not finished it.
constexpr double benefit_of_the_doubt = 10;
constexpr Steps steps_before_refusing = 1 << 22;

/// A pile is said to be within reach only if it seems to need no more than this share of them.
constexpr double safe_share = 0.3;

/// Below this, a count is simply made. Above the other, which is a month, no limit would help.
constexpr double steps_worth_weighing = 1e7;
constexpr double endless_steps = 1e15;

Steps whole_steps(double steps) { return static_cast<Steps>(std::min(steps, 0x1p62)); }

}  // namespace

CountingAnswerer& as_counting(Answerer& answerer) {
  if (answerer.question.plays == Question::Plays::greedy) {
    throw InputError("greedy has one play, which is not counted");
  }
  return dynamic_cast<CountingAnswerer&>(answerer);
}

namespace {

/// The offers, by their places, and after them the listing of plays.
Race race_of(const std::vector<CountOffer>& offers, CountedPiles piles,
             const CountingAnswerer& answerer) {
  double least_listing = 0;
  const double cheapest = offers.empty() ? HUGE_VAL : offers[0].price.steps;
  for (std::size_t index = 0; index < piles.size() && least_listing <= cheapest; ++index) {
    if (piles[index].moves) least_listing += steps_per_listed_pile;
  }
  // If the plays seem too many for its turn, listing gets a much shorter one.
  const bool is_long_shot = cheapest > steps_worth_weighing / 100 && piles.back().moves &&
                            answerer.bits_to_list(piles.back()) >
                                std::log2(cheapest / head_start / steps_per_listed_play);
  const Steps further_head_start = is_long_shot ? 16 : 1;
  Race race;
  for (std::size_t index = 0; index < offers.size(); ++index) {
    race.enter(index, offers[index].method,
               whole_steps(offers[index].price.steps) / further_head_start, max_u64);
  }
  race.enter(offers.size(), listing, least_listing > cheapest ? max_u64 : 0,
             whole_steps(cheapest) / further_head_start / head_start);
  return race;
}

}  // namespace

void Counter::count(CountedPiles piles, const Visit& visit) {
  std::vector<CountOffer> offers;
  if (piles.size() > 1 || piles[0].moves) offers = offers_for(piles);
  if (piles.back().moves && seems_out_of_reach(offers, piles.back())) {
    if (piles.size() == 1) {
      const std::optional<CountCells> few = list_within(steps_before_refusing, piles, false);
      return few ? visit({piles, *few}) : refuse(offers, piles[0]);
    }
    offers.clear();  // The piles below that one still get their counts.
  }
  Race race = race_of(offers, piles, answerer_);
  std::optional<CountCells> counts;
  std::size_t failures = 0;
  const auto run = [&](std::size_t index, Steps allowance) {
    if (index < offers.size()) {
      fits_in_memory(
          [&] { counts.emplace(answerer_.count_by(offers[index].method, piles, arithmetic_)); });
      meter_.count_piles(counts ? piles.size() : 0);
      if (!counts) too_large_.emplace_back(offers[index].method, piles.back().pile);
      failures += counts ? 0U : 1U;
    } else if (piles.size() == 1) {
      if (auto listed = list_within(allowance, piles, failures == offers.size())) {
        counts.emplace(std::move(*listed));
      }
    } else {
      meter_.within(allowance, [&] {
        for (; !piles.empty(); piles = piles.after(1)) count(piles.slice(0, 1), visit);
      });
    }
    return counts || piles.empty() ? Race::Result::answered : Race::Result::undecided;
  };
  while (!race.run_turn(meter_, run)) continue;
  if (counts) visit({piles, *counts});
}

std::optional<CountCells> Counter::list_within(Steps allowance, CountedPiles pile,
                                               bool is_last_resort) {
  if (!pile[0].moves) return CountCells(arithmetic_, 0);
  const Question& question = answerer_.question;
  // Plays that were too many for a table's memory are too many to list.
  if (is_last_resort && !too_large_.empty() && question.plays == Question::Plays::of_lengths) {
    throw LimitError(LimitError::Cause::memory, "the count needs more memory than the limit");
  }
  const Meter::Booking booking(meter_, listing);
  try {
    return meter_.result_within(allowance, [&] {
      CountCells count = answerer_.count_by_listing(pile, arithmetic_);
      meter_.count_piles(1);
      return count;
    });
  } catch (const LimitError& error) {
    if (!is_last_resort || error.cause() != LimitError::Cause::time) throw;
    const bool needs_modulus = question.ordered && !question.modulus;
    throw LimitError(error.cause(),
                     std::string(error.what()) +
                         " while plays were listed one by one, as no table fits the memory" +
                         (needs_modulus ? " (a count modulo a number reaches further)" : ""));
  }
}

std::vector<CountOffer> Counter::offers_for(CountedPiles piles) const {
  const double most_cells = static_cast<double>(answerer_.budget.available()) / sizeof(Count);
  std::vector<CountOffer> offers = answerer_.count_offers(piles, arithmetic_);
  std::erase_if(offers, [&](const CountOffer& offer) {
    return offer.price.cells > std::min(most_cells, 0x1p31) ||
           std::any_of(too_large_.begin(), too_large_.end(), [&](auto failure) {
             return failure.first == offer.method && failure.second <= piles.back().pile;
           });
  });
  const auto is_cheaper = [](auto& a, auto& b) { return a.price.steps < b.price.steps; };
  std::stable_sort(offers.begin(), offers.end(), is_cheaper);
  if (arithmetic_.modulus || offers.empty() || offers[0].price.steps < steps_worth_weighing / 100) {
    return offers;
  }
  const double more_words = answerer_.bits_of_count(piles.back()) / 40;  // The guess is low.
  for (CountOffer& offer : offers) {
    offer.price.steps *= 1 + more_words * offer.price.growth;
    offer.price.cells *= 1 + more_words;
  }
  std::stable_sort(offers.begin(), offers.end(), is_cheaper);
  return offers;
}

std::optional<LimitError::Cause> Counter::obstacle(std::span<const CountOffer> offers, Pile pile,
                                                   double leeway) const {
  using Cause = LimitError::Cause;
  if (offers.empty()) return pile >> 31 == 0 ? Cause::memory : Cause::size;
  const auto [steps, cells, growth] = offers[0].price;
  if (steps > endless_steps) return Cause::size;
  if (cells * sizeof(Count) / leeway > static_cast<double>(answerer_.budget.available())) {
    return Cause::memory;
  }
  if (steps / leeway > steps_in_time_limit(answerer_.limits)) return Cause::time;
  return std::nullopt;
}

bool Counter::seems_out_of_reach(std::span<const CountOffer> offers, const Match& pile) const {
  if (!obstacle(offers, pile.pile, benefit_of_the_doubt) ||
      (!offers.empty() && offers[0].price.steps < steps_worth_weighing)) {
    return false;
  }
  const double most_steps =
      std::min(steps_in_time_limit(answerer_.limits) * benefit_of_the_doubt, endless_steps);
  return answerer_.bits_to_list(pile) >
         std::max(std::log2(most_steps / steps_per_listed_play), 0.0);
}

void Counter::refuse(std::span<const CountOffer> offers, const Match& pile) const {
  Pile reach = last_where_near(0, 0, pile.pile - 1, [&](Pile smaller) {
    // As two piles, it gets no offer that needs the true length of a play.
    const Match match{smaller, std::min(pile.moves.value_or(0), smaller)};
    const std::array twice{match, match};
    return smaller == 0 ||
           !obstacle(offers_for(std::span<const Match>(twice)), smaller, safe_share);
  });
  Pile scale = 1;
  for (; reach >= 100; reach /= 10) scale *= 10;
  reach *= scale;
  throw OutOfReach(
      obstacle(offers, pile.pile, 1).value_or(LimitError::Cause::size),
      LimitError::Message{"pile {} is out of reach: it has too many plays to list, and "
                          "within the limits a table counts those of piles up to about {}",
                          {pile.pile, reach}},
      reach);
}

}  // namespace stones::detail
