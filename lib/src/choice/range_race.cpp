#include "choice/range_race.hpp"

#include <algorithm>

#include "choice/batch.hpp"
#include "choice/pile_answer.hpp"

namespace stones::detail {
namespace {

Pile last_of(Pile first, double piles, Pile last) {
  return piles >= 0x1p64 ? last : last_within(first, static_cast<Pile>(std::max(piles, 1.0)), last);
}

}  // namespace

RangeRace::RangeRace(Chooser& chooser) : chooser_(chooser) {
  GameContext& context = chooser.context();
  for (const auto& [entry, table] : chooser.tables()) {
    auto* const engine = dynamic_cast<RangeEngine*>(table.get());
    if (engine != nullptr && entry->aims.has(context.aim)) contenders_.push_back({engine});
  }
  for (const EngineEntry& entry : chooser.list()) {
    if (entry.lifetime != EngineEntry::Lifetime::per_range || !entry.aims.has(context.aim)) {
      continue;
    }
    if (auto engine = make_engine<RangeEngine>(entry, context)) {
      contenders_.push_back({own_engines_.emplace_back(std::move(engine)).get()});
    }
  }
}

void RangeRace::answer_range(const Stretch& range, Meter& meter, const Deliver& deliver) {
  if (is_in_turn_) return RangeRace(chooser_).answer_range(range, meter, deliver);
  Job::Stage stage(meter.job(), range.size());
  bool goes_on = true;
  for (Stretch rest = range; goes_on;) {
    Pile next = rest.first;
    const auto done = run_turn(rest, meter, [&](const Report& report) {
      goes_on = deliver(report) && report.last != range.last;
      stage.advance(static_cast<double>(report.last - std::exchange(next, report.last + 1)) + 1);
      return goes_on;
    });
    if (done) rest.first = *done + 1;
  }
}

std::optional<Pile> RangeRace::run_turn(const Stretch& range, Meter& meter,
                                        const Deliver& deliver) {
  // A hunt may end at any pile, so it looks only a few times as far ahead as it has come, or a
  // little way for the size of its piles.
  Stretch stretch = range;
  if (range.need == Stretch::Need::matches) {
    stretch.last = last_of(range.first,
                           std::max({tuning::hunt_growth * piles_done_, tuning::first_hunt_stretch,
                                     static_cast<double>(range.first) / 64}),
                           range.last);
  }
  const Turn turn = pick(stretch);
  const double report_ahead = std::min(stretch.size(), tuning::piles_per_report);
  Contender& contender = *turn.contender;
  stretch.rival_pace = best_pace_but(contender);
  const double piles = turn.length / contender.seen_pace.value_or(contender.pace());
  stretch.last =
      last_of(range.first, std::max(piles, (turn.is_trial ? 2 : 1) * contender.piles_last_turn),
              stretch.last);

  std::optional<Pile> done;
  const auto piles_done = [&] { return done ? static_cast<double>(*done - range.first) + 1 : 0; };
  const Clock::time_point began = turn_start_ = Clock::now();
  Clock::duration delivering{};
  double time_to_last_report = 0;
  const Deliver watch = [&](const Report& report) {
    const Clock::time_point now = Clock::now();
    // The latest report does not count against the engine: it may have waited for one hard pile,
    // while the other threads went far ahead.
    const double time = std::exchange(time_to_last_report, steps_in(now - turn_start_));
    // A report that the end of the turn cut short would be made again, and so in part twice.
    const bool goes_on = meter.off_the_clock([&] { return deliver(report); });
    done = report.last;
    delivering += Clock::now() - now;
    turn_start_ += Clock::now() - now;
    if (goes_on && report.last != range.last) meter.check();
    // To stop an engine wastes what its threads have in hand, so only a clear loser is stopped.
    return goes_on && (time < 2 * turn.length || time < 2 * stretch.rival_pace * piles_done());
  };
  is_in_turn_ = true;
  const OnExit end_turn([&] { is_in_turn_ = false; });
  const double set_up = contender.cost(0);
  const double one_report = std::min(stretch.size(), tuning::piles_per_report);
  const bool was_stopped = !meter.within_time(time_for(patience_with(turn, one_report)), [&] {
    contender.engine->run(stretch, *this, meter, watch);
  });

  const double time = steps_in(Clock::now() - began - delivering);
  elapsed_ += time;
  if (turn.is_trial) contender.time_in_trials += std::max(time, turn.length);
  const double working = steps_since(turn_start_);
  if (was_stopped && !done && !turn.is_trial) {
    // Its first report would have taken even longer, so its pace is no better than this.
    contender.seen_pace = std::max(contender.pace(), working / report_ahead);
    contender.time_in_trials += time;
  } else {
    learn(turn, std::max(working - (done ? set_up : 0), working / 100), piles_done());
  }
  if (!done) meter.check();
  return done;
}

RangeRace::Turn RangeRace::pick(Stretch ahead) {
  Contender* leader = nullptr;
  const auto is_better = [&](const Contender& one) {
    const bool rests = one.rests_until > elapsed_;
    if (leader == nullptr || rests != (leader->rests_until > elapsed_)) {
      return leader == nullptr || !rests;
    }
    return rests ? one.rests_until < leader->rests_until
                 : one.cost(ahead.size()) < leader->cost(ahead.size());
  };
  for (Contender& one : contenders_) {
    ahead.rival_pace = best_pace_but(one);
    one.quote = one.engine->quote(ahead);
    // The first answers must not wait long for a set-up that only the whole range would repay.
    const double set_up = one.cost(0);
    if (set_up > std::max(tuning::dearest_early_set_up, 2 * elapsed_) ||
        !chooser_.fits_time_limit(set_up)) {
      one.quote.reset();
    }
    if (one.quote && is_better(one)) leader = &one;
  }
  if (leader == nullptr || leader->last_rest > tuning::longest_rest) {
    throw LimitError(LimitError::Cause::memory, "no method fits the limits");
  }

  const bool is_hunt = ahead.need == Stretch::Need::matches;
  Turn turn{leader,
            std::clamp(elapsed_, is_hunt ? tuning::first_hunt_turn : tuning::first_range_turn,
                       tuning::longest_range_turn)};
  // A new leader has yet to show its pace on these piles.
  if (last_to_report_ != nullptr && leader != last_to_report_) {
    turn.length = std::max(turn.length / 8, tuning::first_hunt_turn);
  }
  if (!leader->seen_pace) return turn;
  for (Contender& one : contenders_) {
    if (!one.quote || &one == leader) continue;
    if (one.rests_until > elapsed_) {
      if (one.seen_pace && one.pace() < leader->pace()) {
        turn.length = std::min(turn.length, one.rests_until - elapsed_);
        leader->piles_last_turn = 0;
      }
      continue;
    }
    const double trial = std::max(tuning::first_hunt_turn, one.time_in_trials);
    if (one.quote->per_pile < leader->pace() &&
        one.time_in_trials + one.quote->set_up + trial <
            elapsed_ * (is_hunt ? tuning::hunt_trial_share : tuning::range_trial_share)) {
      return {&one, trial, true};
    }
  }
  return turn;
}

double RangeRace::best_pace_but(const Contender& contender) const {
  double best = 1e18;
  for (const Contender& one : contenders_) {
    const bool is_credible = one.seen_pace || one.last_rest == 0;
    if (one.quote && is_credible && &one != &contender &&
        one.pace() > tuning::sieve_steps_per_pile) {
      best = std::min(best, one.pace());
    }
  }
  return best;
}

/// Only a rival whose pace is known counts against a leader, since a guess may be far too low.
double RangeRace::patience_with(const Turn& turn, double piles) const {
  const RangeEngine::Quote quote = turn.quote();
  if (turn.is_trial) return 2 * (quote.set_up + turn.length);
  double rival_time = 1e17;
  for (const Contender& one : contenders_) {
    if (&one != turn.contender && one.quote && (one.seen_pace || one.quote->is_firm) &&
        one.rests_until <= elapsed_) {
      rival_time = std::min(rival_time, one.cost(piles));
    }
  }
  return quote.investment + std::max(2 * (quote.set_up + turn.length), rival_time);
}

void RangeRace::learn(const Turn& turn, double time, double piles) {
  Contender& contender = *turn.contender;
  piles_done_ += piles;
  if (piles > 0) {
    contender.seen_pace = time / piles;
    contender.piles_last_turn = piles;
    contender.last_rest = 0;
    if (!turn.is_trial) last_to_report_ = &contender;
  } else if (!turn.is_trial && !turn.quote().is_firm) {
    // One that has been far ahead has most likely met only a few hard piles.
    const bool was_far_ahead =
        contender.seen_pace &&
        tuning::rest_per_wasted_step * contender.pace() < best_pace_but(contender);
    contender.last_rest = std::max({2 * contender.last_rest,
                                    was_far_ahead ? time : tuning::rest_per_wasted_step * time,
                                    tuning::shortest_rest});
    contender.rests_until = elapsed_ + contender.last_rest;
  }
}

Outcome RangeRace::search(Position position, Count min_moves, unsigned worker, Meter& meter) {
  const GameContext& context = chooser_.context();
  Request request = context.request_for(position.pile, position.mover);
  request.min_moves = min_moves;
  return answer_by(context, request, [&](const Request& part) {
    return chooser_.search(part, worker, std::nullopt, meter);
  });
}

void RangeRace::answer_each(std::span<const Pile> piles, std::size_t mover, const Meter& meter,
                            const std::function<bool(Pile, Answer)>& visit) {
  chooser_.add_credit(piles.size() * tuning::steps_per_search);
  bool is_stopped = false;
  const VisitAnswer visit_while_wanted = [&](Pile pile, Answer moves) {
    is_stopped = is_stopped || !visit(pile, moves);
  };
  answer_batch(chooser_,
               {piles, mover, [clock = meter] { return clock; }, visit_while_wanted, &is_stopped});
}

}  // namespace stones::detail
