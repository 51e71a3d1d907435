#include "solver/chooser.hpp"

#include <algorithm>
#include <string>

#include "stones/errors.hpp"

namespace stones::detail {

Chooser::Chooser(const Game& game, const Limits& limits, MemoryBudget& budget,
                 std::span<const EngineEntry> list)
    : shop_(game, limits, budget),
      divided_(DividedGame::of(shop_)),
      credit_(divided_ ? divided_->shop().credit : shop_.credit),
      list_(list),
      workers_(shop_.threads) {
  for (const EngineEntry& entry : list_) {
    if (entry.kind != EngineEntry::Kind::table) continue;
    if (std::unique_ptr<Engine> engine = make(entry)) tables_.push_back(std::move(engine));
  }
  if (!limits.time_limit) return;
  steps_in_time_limit_ = static_cast<Steps>(std::min(steps_in(*limits.time_limit), 1e18));
}

std::unique_ptr<Engine> Chooser::make(const EngineEntry& entry) {
  return divided_ ? divided_->make(entry) : entry.make(shop_);
}

Answer Chooser::fewest(Question question, Meter& meter) {
  if (question.pile == 0) return 0;
  if (may_ignore_supplies(question)) {
    const Answer plain = fewest({question.pile, question.mover, 1, max_u64, question.slack}, meter);
    // A stock that is not full has lost one move.
    const Count made = question.stocks != nullptr ? shop_.game.players() : 0;
    if (!plain || !shop_.supplies.may_bind(max_u64, clamp_to_u64(Wide{*plain} + made))) {
      return plain;
    }
    question.floor = std::max(question.floor, *plain);
  }
  std::optional<Answer> found;
  while (!found) {
    const Offer table = cheapest([&](Engine& engine) { return engine.price(question); });
    found = search(question, 0, table.price, meter);
    if (found) break;
    if (!table.price) {
      const bool too_slow = std::any_of(tables_.begin(), tables_.end(), [&](const auto& engine) {
        return engine->price(question);
      });
      throw LimitError(too_slow ? LimitError::Cause::time : LimitError::Cause::memory,
                       "no method fits the limits");
    }
    if (*table.price > tuning::price_of_a_large_table) workers_[0] = {};
    found = table.engine->answer(question, meter);
    tables_built_in_vain_ += !found && *table.price > 0 ? 1U : 0U;
  }
  return *found <= question.ceiling ? *found : Answer{};
}

std::vector<Chooser::Rival> Chooser::rivals_for(const Question& question, Worker& worker) {
  worker.searches.resize(list_.size());
  std::vector<Rival> rivals;
  std::string_view previous = "none";
  for (std::size_t index = 0; index < list_.size(); ++index) {
    const EngineEntry& entry = list_[index];
    if (entry.kind != EngineEntry::Kind::search || entry.yields_to == previous) continue;
    if (!worker.searches[index]) worker.searches[index] = make(entry);
    const std::unique_ptr<Engine>& engine = *worker.searches[index];
    const std::optional<Steps> price = engine ? engine->price(question) : std::nullopt;
    if (!price) continue;
    previous = entry.name;
    if (engine.get() == worker.last_winner) {
      rivals.insert(rivals.begin(), {engine.get(), tuning::first_turn + 4 * worker.last_cost});
    } else {
      const std::chrono::duration<double> wait(static_cast<double>(*price) *
                                               tuning::seconds_per_step);
      rivals.push_back(
          {engine.get(), tuning::first_turn, std::chrono::duration_cast<Clock::duration>(wait)});
    }
  }
  return rivals;
}

std::optional<Answer> Chooser::search(Question& question, unsigned index,
                                      std::optional<Steps> table_price, Meter& meter) {
  if (steps_before_buying(table_price, 0) == 0) return std::nullopt;
  Worker& worker = workers_[index];
  std::vector<Rival> rivals = rivals_for(question, worker);
  const Steps start = meter.steps();
  while (!rivals.empty()) {
    const Steps left = steps_before_buying(table_price, meter.steps() - start);
    if (left == 0) break;
    // Steps of different engines differ in cost, so the turn goes by the clock.
    const auto rival = std::min_element(rivals.begin(), rivals.end(),
                                        [](auto& a, auto& b) { return a.time < b.time; });
    const bool is_alone = rivals.size() == 1;
    const auto began = is_alone ? Clock::time_point{} : Clock::now();
    const Steps before = meter.steps();
    std::optional<Answer> found;
    // A turn starts afresh, so it lasts at least until the next rival is due.
    Clock::duration due = Clock::duration::max();
    for (const Rival& other : rivals) due = &other == &*rival ? due : std::min(due, other.time);
    const double lead = steps_in(due - rival->time);
    const Steps turn = is_alone ? max_u64 : std::max(rival->turn, static_cast<Steps>(lead / 2));
    const bool ended = meter.within(std::min(left, turn), [&] {
      meter.tick(50);
      // If it does not fit, another engine may need less.
      fits_in_memory([&] { found = rival->engine->answer(question, meter); });
    });
    if (table_price) add_credit(meter.steps() - before);
    if (found) {
      worker.last_winner = rival->engine;
      worker.last_cost = meter.steps() - before;
      return found;
    }
    rival->time += Clock::now() - began;
    rival->turn = clamp_to_u64(Wide{rival->turn} * tuning::turn_growth);
    if (ended) rivals.erase(rival);
  }
  return std::nullopt;
}

Steps Chooser::steps_before_buying(std::optional<Steps> price, Steps spent) const {
  if (!price) return max_u64;
  const Steps alone = subtract_to_zero(*price / tuning::table_head_start, spent);
  // Earlier piles must not buy a table that breaks this one's time limit, where a search would not.
  if (*price > steps_in_time_limit_ / 3) return alone;
  return std::min(alone, subtract_to_zero(*price, credit_));
}

template <class Price>
Chooser::Offer Chooser::cheapest(const Price& price_of) {
  Offer best;
  for (const auto& engine : tables_) {
    const std::optional<Steps> price = price_of(*engine);
    // A price is an estimate, so it gets the benefit of the doubt.
    if (!price || *price / 2 > steps_in_time_limit_) continue;
    if (!best.price || price < best.price) best = {engine.get(), price};
  }
  return best;
}

std::optional<Steps> Chooser::table_price(const Question& question) {
  return cheapest([&](Engine& engine) { return engine.price(question); }).price;
}

std::optional<Steps> Chooser::range_price(Pile first, Pile last) {
  return cheapest([&](Engine& engine) { return engine.range_price(first, last); }).price;
}

std::size_t Chooser::recall(std::span<const Pile> piles, const VisitAnswer& visit) {
  for (const auto& engine : tables_) {
    if (const std::size_t done = engine->recall(piles, visit); done > 0) return done;
  }
  return 0;
}

std::optional<Pile> Chooser::visit_range(Pile first, Pile last, Meter& meter,
                                         const VisitBlock& visit) {
  while (true) {
    const Offer offer = cheapest([&](Engine& engine) { return engine.range_price(first, last); });
    if (!offer.price || *offer.price > credit_) return std::nullopt;
    if (const auto done = offer.engine->visit_range(first, last, meter, visit)) return done;
  }
}

void Chooser::add_credit(Steps steps) {
  constexpr Steps most = Steps{1} << 58;  // Keeps the sum from wrapping.
  if (credit_ < most) credit_ += std::min(steps, most / 256);
}

LimitError Chooser::with_reach(const LimitError& error, Pile pile) const {
  Pile reach = 0;
  for (const auto& engine : tables_) reach = std::max(reach, engine->reach());
  const bool is_limit =
      error.cause() == LimitError::Cause::memory || error.cause() == LimitError::Cause::time;
  if (!is_limit || pile <= reach) return error;
  return {error.cause(),
          "pile " + std::to_string(pile) + " is out of reach: " + error.what() +
              ", and a table within the limits allows piles up to " + std::to_string(reach),
          reach};
}

}  // namespace stones::detail
