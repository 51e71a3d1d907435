#include "choice/chooser.hpp"

#include <algorithm>
#include <cassert>
#include <string>

#include "stones/errors.hpp"

namespace stones::detail {
namespace {

constexpr Steps steps_to_ask = 50;

Outcome ask_engine(PileEngine& engine, const Request& request, Steps allowance, Meter& meter) {
  meter.tick(steps_to_ask);
  const Outcome outcome = engine.answer(request, allowance, meter);
  meter.count_piles(outcome.is_undecided() ? 0 : 1);
  return outcome;
}

}  // namespace

Chooser::Chooser(const Game& game, Question question, const Limits& limits, MemoryBudget& budget,
                 std::span<const EngineEntry> list)
    : context_(game, std::move(question), limits, budget), list_(list), workers_(context_.threads) {
  for (const EngineEntry& entry : list_) {
    if (entry.lifetime != EngineEntry::Lifetime::shared) continue;
    if (auto engine = make_engine<TableEngine>(entry, context_)) {
      tables_.push_back({&entry, std::move(engine)});
    }
  }
}

Outcome Chooser::decide(Request request, Meter& meter) {
  // A table this dear may need all the memory, so the searches first give back their caches.
  constexpr Steps price_of_a_large_table = 1 << 26;
  while (true) {
    const auto [table, price] = cheapest_table(request);
    Outcome outcome = search(request, 0, price, meter);
    if (outcome.is_undecided()) {
      if (!price) {
        const bool too_slow = std::any_of(tables_.begin(), tables_.end(), [&](const Table& one) {
          return one.entry->aims.has(request.aim) && one.engine->price(request);
        });
        throw LimitError(too_slow ? LimitError::Cause::time : LimitError::Cause::memory,
                         "no method fits the limits");
      }
      request.narrow(outcome);
      if (*price > price_of_a_large_table) workers_[0] = {};
      const Meter::Booking booking(meter, table->entry->name);
      outcome = ask_engine(*table->engine, request, max_u64, meter);
      tables_built_in_vain_ += outcome.is_undecided() && *price > 0 ? 1U : 0U;
    }
    request.narrow(outcome.is_undecided() ? outcome : Outcome::undecided());
    if (request.min_moves > request.max_moves) return Outcome::impossible();
    if (outcome.is_undecided()) continue;
    // A table gives its answer whatever the bounds.
    const bool is_outside = outcome.moves() > request.max_moves ||
                            (request.aim == Aim::longest && outcome.moves() < request.min_moves);
    return is_outside ? Outcome::impossible() : outcome;
  }
}

Outcome Chooser::search(Request request, unsigned worker, std::optional<Steps> table_price,
                        Meter& meter) {
  assert(request.pile > 0 && request.slack < request.pile);
  const Steps start = meter.steps();
  Worker& own = workers_[worker];
  for (Searches searches; request.min_moves <= request.max_moves;) {
    if (own.spent >= searches.stands_until) searches = {};
    const Steps left = steps_before_buying(table_price, meter.steps() - start);
    if (left > 0 && searches.race.empty()) enter_next(searches, request, own);
    if (left > 0 && searches.race.empty() && searches.stands_until != max_u64) {
      own.spent = searches.stands_until;  // No other will do.
      continue;
    }
    if (left == 0 || searches.race.empty()) {
      return Outcome::undecided(request.aim == Aim::longest ? request.max_moves
                                                            : request.min_moves);
    }
    const Steps before = meter.steps();
    Outcome outcome = Outcome::undecided();
    const auto ask = [&](std::size_t index, Steps allowance) {
      if (!fits_in_memory(
              [&] { outcome = ask_engine(*own.searches[index], request, allowance, meter); })) {
        outcome = Outcome::undecided();
        return Race::Result::lacks_memory;
      }
      if (outcome.is_undecided()) return Race::Result::undecided;
      own.last_winner = index;
      own.last_cost = meter.steps() - before;
      return Race::Result::answered;
    };
    searches.race.run_turn(meter, ask, std::min(left, searches.stands_until - own.spent));
    own.spent += meter.steps() - before;
    if (table_price) add_credit(meter.steps() - before);
    if (!outcome.is_undecided()) return outcome;
    request.narrow(outcome);
  }
  return Outcome::impossible();
}

void Chooser::enter_next(Searches& searches, const Request& request, Worker& worker) {
  worker.searches.resize(list_.size());
  worker.is_made.resize(list_.size());
  while (searches.next < list_.size()) {
    const std::size_t index = searches.next++;
    const EngineEntry& entry = list_[index];
    if (entry.lifetime != EngineEntry::Lifetime::per_thread || !entry.aims.has(request.aim)) {
      continue;
    }
    if (!worker.is_made[index]) worker.searches[index] = make_engine<PileEngine>(entry, context_);
    worker.is_made[index] = true;
    PileEngine* const engine = worker.searches[index].get();
    const std::optional<Steps> price = engine != nullptr ? engine->price(request) : std::nullopt;
    if (!price) continue;
    if (entry.goes_alone && *price > worker.spent) {
      searches.stands_until = std::min(searches.stands_until, *price);
      continue;
    }
    // The last winner is likely to win again, at about the same cost.
    const bool has_won = index == worker.last_winner;
    searches.race.enter(index, entry.name, has_won ? 0 : *price,
                        first_turn + (has_won ? 4 * worker.last_cost : 0));
    if (entry.goes_alone) break;
  }
}

Steps Chooser::steps_before_buying(std::optional<Steps> price, Steps spent) const {
  if (!price) return max_u64;
  const Steps alone = subtract_to_zero(*price / head_start, spent);
  // Earlier piles must not buy a table that breaks this one's time limit, where a search would not.
  if (3 * static_cast<double>(*price) > steps_in_time_limit(context_.limits)) return alone;
  return std::min(alone, subtract_to_zero(*price, context_.credit));
}

Chooser::Offer Chooser::cheapest_table(const Request& request) {
  Offer best;
  for (const Table& table : tables_) {
    const std::optional<Steps> price =
        table.entry->aims.has(request.aim) ? table.engine->price(request) : std::nullopt;
    if (!price || !fits_time_limit(static_cast<double>(*price))) continue;
    if (!best.price || price < best.price) best = {&table, price};
  }
  return best;
}

std::size_t Chooser::recall(std::span<const Pile> piles, const VisitAnswer& visit, Meter& meter) {
  for (const auto& [entry, engine] : tables_) {
    const std::size_t done = entry->aims.has(context_.aim) ? engine->recall(piles, visit) : 0;
    if (done == 0) continue;
    const Meter::Booking booking(meter, entry->name);
    meter.count_piles(done);
    return done;
  }
  return 0;
}

void Chooser::add_credit(Steps steps) {
  constexpr Steps most = Steps{1} << 58;  // Keeps the sum from wrapping.
  if (context_.credit < most) context_.credit += std::min(steps, most / 256);
}

void Chooser::throw_with_reach(const LimitError& error, Pile pile) const {
  Pile reach = 0;
  for (const auto& [entry, engine] : tables_) {
    if (entry->aims.has(context_.aim)) reach = std::max(reach, engine->reach());
  }
  const bool is_limit =
      error.cause() == LimitError::Cause::memory || error.cause() == LimitError::Cause::time;
  if (!is_limit || pile <= reach || reach == 0 || error.reach()) throw LimitError(error);
  const std::string pattern = "pile {} is out of reach: " + error.message().pattern +
                              ", and a table within the limits allows piles up to {}";
  throw OutOfReach(error.cause(), LimitError::Message{pattern, {pile, reach}}, reach);
}

}  // namespace stones::detail
