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

/// A loser's turn counts for so many times its steps. If that of the only engine left would count
/// for weeks, it will never report.
constexpr double life_per_step = 32;
constexpr double shortest_life = 5e5;
constexpr double longest_life = 1e15;

/// A hunt looks ahead so many piles, or so many times as far as it has come.
constexpr double first_hunt_stretch = 1024;
constexpr double hunt_growth = 4;

/// Engines work on about so many piles before they report any.
constexpr double piles_per_report = 1 << 20;

/// About half a second. A dearer set-up waits until the range has taken half as much.
constexpr double dearest_early_set_up = 2e8;

/// The length is a power of two, so that a pace that threads have changed a little gives the same.
Pile last_of(Pile first, double piles, Pile last) {
  if (piles >= 0x1p63) return last;
  return last_within(first, std::bit_ceil(static_cast<Pile>(std::max(piles, 1.0))), last);
}

}  // namespace

bool RangeChooser::Contender::is_measured() const {
  return quote && (quote->kind == RangeEngine::Quote::Kind::firm || (seen_pace && !has_failed));
}

/// A price errs on the low side, so it also corrects a pace that was seen on easier piles.
double RangeChooser::Contender::pace() const {
  const auto [set_up, price, investment, kind] = quote.value_or(RangeEngine::Quote{});
  return kind == RangeEngine::Quote::Kind::firm ? price : std::max(seen_pace.value_or(0), price);
}

double RangeChooser::Contender::cost(double piles) const {
  return (quote ? quote->set_up : 0) + pace() * piles;
}

RangeChooser::RangeChooser(Chooser& chooser) : chooser_(chooser) {
  GameContext& context = chooser.context();
  for (const auto& [entry, table] : chooser.tables()) {
    auto* const engine = dynamic_cast<RangeEngine*>(table.get());
    if (engine == nullptr || !entry->aims.has(context.aim)) continue;
    contenders_.push_back({entry->name, engine});
  }
  for (const EngineEntry& entry : chooser.list()) {
    if (entry.lifetime != EngineEntry::Lifetime::per_range || !entry.aims.has(context.aim)) {
      continue;
    }
    if (auto engine = make_engine<RangeEngine>(entry, context)) {
      contenders_.push_back({entry.name, own_engines_.emplace_back(std::move(engine)).get()});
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
  ask_for_quotes(stretch);
  const Turn turn = pick(stretch);
  Contender& contender = turn.contender;
  stretch.rival_pace = best_pace_but(contender);
  const double piles = turn.steps / contender.pace();
  stretch.last = last_of(range.first, std::max(piles, contender.last_piles), stretch.last);

  // The engine has a meter of its own, so the end of its turn cannot cut a report short, and the
  // work that a report leads to is no part of its pace.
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
    const double steps = static_cast<double>(own.steps()) - invested_;
    return steps < 2 * std::max(turn.steps, stretch.rival_pace * piles_done);
  };
  {
    is_in_turn_ = true;
    invested_ = 0;
    const OnExit end_turn([&] {
      is_in_turn_ = false;
      meter.join(own);
    });
    const Meter::Booking booking(own, contender.name);
    own.within(allowance_for(turn, std::min(stretch.size(), piles_per_report)),
               [&] { contender.engine->run(stretch, *this, own, watch); });
  }
  learn(turn, static_cast<double>(own.steps()), piles_done);
  if (!done) meter.check();
  return done;
}

void RangeChooser::ask_for_quotes(Stretch ahead) {
  for (Contender& one : contenders_) {
    ahead.rival_pace = best_pace_but(one);
    one.quote = one.engine->quote(ahead);
    // The first answers must not wait long for a set-up that only the whole range would repay.
    const double set_up = one.cost(0);
    if (set_up > std::max(dearest_early_set_up, 2 * spent_) || !chooser_.fits_time_limit(set_up)) {
      one.quote.reset();
    }
  }
}

RangeChooser::Turn RangeChooser::pick(const Stretch& ahead) {
  Contender* best = nullptr;
  for (Contender& one : contenders_) {
    if (one.is_measured() && (!best || one.cost(ahead.size()) < best->cost(ahead.size()))) {
      best = &one;
    }
  }
  // Of those whose price is below that, the one to try: the cheapest that is due, or the next due.
  const auto rank = [&](const Contender& one) {
    const RangeEngine::Quote quote = one.quote.value_or(RangeEngine::Quote{});
    return std::pair(std::max(one.expiry, spent_), quote.set_up + quote.per_pile * ahead.size());
  };
  const double first = ahead.need == Stretch::Need::matches ? short_turn : first_range_turn;
  double steps = std::clamp(spent_, first, longest_turn);
  Contender* other = nullptr;
  for (Contender& one : contenders_) {
    if (!one.quote || &one == best || (best && rank(one).second >= best->cost(ahead.size()))) {
      continue;
    }
    if (best && best->pace() > 4 * one.pace_to_beat) one.expiry = 0;
    if (!other || rank(one) < rank(*other)) other = &one;
    // One that has served before may have met only a few hard piles, so it must not wait longer.
    if (best && one.seen_pace) {
      steps = std::min(steps, one.expiry - spent_);
      best->last_piles = 0;
    }
  }
  if (best && (!other || other->expiry > spent_)) return {*best, steps, false};
  if (!best && (!other || other->life > longest_life)) {
    throw LimitError(LimitError::Cause::memory, "no method fits the limits");
  }
  other->pace_to_beat = best ? best->pace() : 1e18;
  return {*other, std::max(best ? short_turn : first, other->life / life_per_step), true};
}

double RangeChooser::best_pace_but(const Contender& contender) const {
  double best = 1e18;
  for (const Contender& one : contenders_) {
    const bool has_fair_price =
        one.quote && one.quote->kind == RangeEngine::Quote::Kind::guess && !one.has_failed;
    if (&one != &contender && (one.is_measured() || has_fair_price)) {
      best = std::min(best, one.pace());
    }
  }
  return best;
}

/// A turn may run over, for as long as a rival would take for the piles of one report. Only a pace
/// that is known counts against it, since a price may be far too low.
Steps RangeChooser::allowance_for(const Turn& turn, double piles) const {
  double rival = 1e18;
  for (const Contender& one : contenders_) {
    if (&one != &turn.contender && one.is_measured()) rival = std::min(rival, one.cost(piles));
  }
  const RangeEngine::Quote quote = turn.contender.quote.value_or(RangeEngine::Quote{});
  return static_cast<Steps>(quote.investment + std::max(4 * (quote.set_up + turn.steps), rival));
}

void RangeChooser::learn(const Turn& turn, double steps, double piles) {
  Contender& contender = turn.contender;
  const double working = steps - invested_;
  spent_ += steps;
  piles_done_ += piles;
  contender.has_failed = piles == 0;
  if (piles > 0) {
    contender.seen_pace = std::max(working - contender.cost(0), working / 100) / piles;
    contender.last_piles = piles;
  }
  // To fail outright costs little and says little, so it counts for less.
  const double life = life_per_step * working / (contender.has_failed ? 4 : 1);
  contender.life =
      std::max(turn.is_by_price ? std::max(2 * contender.life, life) : 0, shortest_life);
  contender.expiry = spent_ + contender.life;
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
