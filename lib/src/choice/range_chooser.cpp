#include "choice/range_chooser.hpp"

#include <algorithm>
#include <bit>

#include "choice/answerer.hpp"
#include "choice/batch.hpp"
#include "choice/pile_answer.hpp"

namespace stones::detail {
namespace {

/// A turn is as long as all before it, within these bounds. A hunt starts with a short one, since
/// its first finds may end it. Another range starts with one that repays threads and windows.
constexpr double short_turn = 2e6;
constexpr double first_range_turn = 6e7;
constexpr double longest_turn = 2e9;

/// An engine that has lost a trial waits until the range has taken so many times its steps. If the
/// only engine left would have to wait for weeks, it has failed so often that it will never report.
constexpr double wait_per_step = 32;
constexpr double shortest_wait = 5e5;
constexpr double longest_wait = 1e15;

/// A hunt looks ahead so many piles, or so many times as far as it has come.
constexpr double first_hunt_stretch = 1024;
constexpr double hunt_growth = 4;

/// Engines work on about so many piles before they report any.
constexpr double piles_per_report = 1 << 20;

/// About half a second. A dearer set-up waits until the range has taken half as much.
constexpr double dearest_early_set_up = 2e8;

/// The length is a power of two, so that a rate that threads have changed a little gives the same.
Pile last_of(Pile first, double piles, Pile last) {
  if (piles >= 0x1p63) return last;
  return last_within(first, std::bit_ceil(static_cast<Pile>(std::max(piles, 1.0))), last);
}

}  // namespace

bool RangeChooser::Method::is_measured() const {
  return price &&
         (price->kind == RangeEngine::RangePrice::Kind::firm || (seen_rate && !has_failed));
}

/// A price errs on the low side, so it also corrects a rate that was seen on easier piles.
double RangeChooser::Method::rate() const {
  const auto [set_up, per_pile, lasting_work, kind] = price.value_or(RangeEngine::RangePrice{});
  return kind == RangeEngine::RangePrice::Kind::firm ? per_pile
                                                     : std::max(seen_rate.value_or(0), per_pile);
}

double RangeChooser::Method::cost(double piles) const {
  return (price ? price->set_up : 0) + rate() * piles;
}

double RangeChooser::Method::promised_cost(double piles) const {
  return price ? price->set_up + price->per_pile * piles : 0;
}

RangeChooser::RangeChooser(Chooser& chooser) : chooser_(chooser) {
  GameContext& context = chooser.context();
  for (const auto& [entry, table] : chooser.tables()) {
    auto* const engine = dynamic_cast<RangeEngine*>(table.get());
    if (engine == nullptr || !entry->aims.has(context.aim)) continue;
    methods_.push_back({entry->name, engine});
  }
  for (const EngineEntry& entry : chooser.list()) {
    if (entry.lifetime != EngineEntry::Lifetime::per_range || !entry.aims.has(context.aim)) {
      continue;
    }
    if (auto engine = make_engine<RangeEngine>(entry, context)) {
      methods_.push_back({entry.name, own_engines_.emplace_back(std::move(engine)).get()});
    }
  }
}

void RangeChooser::answer_range(const Stretch& range, Meter& meter, const Deliver& deliver) {
  if (is_in_turn_) return RangeChooser(chooser_).answer_range(range, meter, deliver);
  detail::answer_range(std::bind_front(&RangeChooser::run_turn, this), range, meter, deliver);
}

std::optional<Pile> RangeChooser::run_turn(const Stretch& range, Meter& meter,
                                           const Deliver& deliver) {
  // A hunt may end at any pile, so it looks only a few times as far ahead as it has come, or a
  // little way for the size of its piles.
  Stretch stretch = range;
  stretch.spent = spent_;
  if (range.need == Stretch::Need::matches) {
    const double ahead = std::max(hunt_growth * piles_done_, static_cast<double>(range.first) / 64);
    stretch.last = last_of(range.first, std::max(ahead, first_hunt_stretch), range.last);
  }
  ask_for_prices(stretch);
  const Turn turn = pick(stretch);
  Method& method = turn.method;
  stretch.rate_to_beat = best_rate_but(method);
  const double piles = turn.steps / method.rate();
  stretch.last = last_of(range.first, std::max(piles, method.last_piles), stretch.last);

  // The engine has a meter of its own, so the end of its turn cannot cut a report short, and the
  // work that a report leads to is no part of its rate.
  Meter own = meter.fork();
  std::optional<Pile> done;
  double piles_done = 0;
  const Deliver watch = [&](const Report& report) {
    own.count_piles(report.last - done.value_or(range.first - 1));
    done = report.last;
    piles_done = static_cast<double>(report.last - range.first) + 1;
    if (!deliver(report)) return false;
    if (report.last != range.last) own.check();
    // To stop an engine wastes what its threads have in hand, so only a clear loser is stopped.
    const double steps = static_cast<double>(own.steps()) - lasting_;
    return steps < 2 * std::max(turn.steps, stretch.rate_to_beat * piles_done);
  };
  {
    is_in_turn_ = true;
    lasting_ = 0;
    const OnExit end_turn([&] {
      is_in_turn_ = false;
      meter.join(own);
    });
    const Meter::Booking booking(own, method.name);
    own.within(allowance_for(turn, std::min(stretch.size(), piles_per_report)),
               [&] { method.engine->run(stretch, *this, own, watch); });
  }
  learn(turn, static_cast<double>(own.steps()), piles_done);
  if (!done) meter.check();
  return done;
}

void RangeChooser::ask_for_prices(Stretch ahead) {
  for (Method& one : methods_) {
    ahead.rate_to_beat = best_rate_but(one);
    one.price = one.engine->range_price(ahead);
    // The first answers must not wait long for a set-up that only the whole range would repay.
    const double set_up = one.cost(0);
    if (set_up > std::max(dearest_early_set_up, 2 * spent_) || !chooser_.fits_time_limit(set_up)) {
      one.price.reset();
    }
  }
}

RangeChooser::Method* RangeChooser::favourite(double piles) {
  Method* best = nullptr;
  for (Method& one : methods_) {
    if (one.is_measured() && (best == nullptr || one.cost(piles) < best->cost(piles))) best = &one;
  }
  return best;
}

std::vector<RangeChooser::Method*> RangeChooser::challengers(const Method* best, double piles) {
  std::vector<Method*> hopeful;
  for (Method& one : methods_) {
    if (!one.price || &one == best) continue;
    if (best != nullptr && one.promised_cost(piles) >= best->cost(piles)) continue;
    // It need not wait if the piles have become far harder than those that it lost on.
    if (best != nullptr && best->rate() > 4 * one.best_rate_then) one.next_trial = 0;
    hopeful.push_back(&one);
  }
  // Of those that are due, the one that promises most comes first.
  const auto order = [&](const Method* one) {
    return std::pair(std::max(one->next_trial, spent_), one->promised_cost(piles));
  };
  std::stable_sort(hopeful.begin(), hopeful.end(),
                   [&](auto* a, auto* b) { return order(a) < order(b); });
  return hopeful;
}

RangeChooser::Turn RangeChooser::pick(const Stretch& ahead) {
  Method* const best = favourite(ahead.size());
  const std::vector<Method*> hopeful = challengers(best, ahead.size());
  const double first = ahead.need == Stretch::Need::matches ? short_turn : first_range_turn;
  if (best == nullptr && (hopeful.empty() || hopeful[0]->wait > longest_wait)) {
    throw LimitError(LimitError::Cause::memory, "no method fits the limits");
  }
  if (best == nullptr || (!hopeful.empty() && hopeful[0]->next_trial <= spent_)) {
    Method& tried = *hopeful[0];
    tried.best_rate_then = best != nullptr ? best->rate() : 1e18;
    return {tried, std::max(best != nullptr ? short_turn : first, tried.wait / wait_per_step),
            true};
  }
  // One that has served before may have met only a few hard piles, so the favourite's turn ends
  // when that one is due.
  double steps = std::clamp(spent_, first, longest_turn);
  for (const Method* const one : hopeful) {
    if (!one->seen_rate) continue;
    steps = std::min(steps, one->next_trial - spent_);
    best->last_piles = 0;
  }
  return {*best, steps, false};
}

double RangeChooser::best_rate_but(const Method& method) const {
  double best = 1e18;
  for (const Method& one : methods_) {
    const bool has_fair_price =
        one.price && one.price->kind == RangeEngine::RangePrice::Kind::guess && !one.has_failed;
    if (&one != &method && (one.is_measured() || has_fair_price)) {
      best = std::min(best, one.rate());
    }
  }
  return best;
}

/// A turn may run over, for as long as another engine would take for the piles of one report. Only
/// a rate that is known counts against it, since a price may be far too low.
Steps RangeChooser::allowance_for(const Turn& turn, double piles) const {
  double others = 1e18;
  for (const Method& one : methods_) {
    if (&one != &turn.method && one.is_measured()) others = std::min(others, one.cost(piles));
  }
  const RangeEngine::RangePrice price = turn.method.price.value_or(RangeEngine::RangePrice{});
  return static_cast<Steps>(price.lasting_work + std::max(4 * (price.set_up + turn.steps), others));
}

void RangeChooser::learn(const Turn& turn, double steps, double piles) {
  Method& method = turn.method;
  const double working = steps - lasting_;
  spent_ += steps;
  piles_done_ += piles;
  method.has_failed = piles == 0;
  if (piles > 0) {
    method.seen_rate = std::max(working - method.cost(0), working / 100) / piles;
    method.last_piles = piles;
  }
  // To fail outright costs little and says little, so it counts for less.
  const double wait = wait_per_step * working / (method.has_failed ? 4 : 1);
  method.wait = std::max(turn.is_trial ? std::max(2 * method.wait, wait) : 0, shortest_wait);
  method.next_trial = spent_ + method.wait;
}

Outcome RangeChooser::search(Position position, Count min_moves, unsigned worker, Meter& meter) {
  const GameContext& context = chooser_.context();
  Request request = context.request_for(position.pile, position.mover);
  request.min_moves = min_moves;
  return answer_by(context, request, [&](const Request& part) {
    return chooser_.search(part, worker, std::nullopt, meter);
  });
}

void RangeChooser::answer_each(std::span<const Pile> piles, std::size_t mover, Meter& meter,
                               const std::function<bool(Pile, Answer)>& visit) {
  chooser_.add_credit(piles.size() * steps_per_search);
  bool is_stopped = false;
  const VisitAnswer visit_while_wanted = [&](Pile pile, Answer moves) {
    is_stopped = is_stopped || !visit(pile, moves);
  };
  answer_batch(chooser_, {piles, mover, visit_while_wanted, &is_stopped}, meter);
}

}  // namespace stones::detail
