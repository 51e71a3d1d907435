#include "solver/table_policy.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "stones/errors.hpp"

namespace stones::detail {
namespace {

constexpr std::uint64_t starting_credit = 40'000;
constexpr std::uint64_t most_steps = std::uint64_t{1} << 60;
constexpr std::size_t widest_tabled_pile = 44;  // In bits. No table gets further.

// A fixed rate for large tables, so that the reach is the same on every machine.
constexpr double seconds_per_step = 3.2e-9;

bool is_memory(const LimitError& error) { return error.cause() == LimitError::Cause::memory; }

}  // namespace

TablePolicy::TablePolicy(Table& table, const Limits& limits)
    : table_(table),
      limits_(limits),
      credit_(starting_credit),
      period_guess_(clamp_to_u64(Wide{table.earliest_period()} * 4)),
      reach_in_memory_(table.reach()) {
  steps_by_bit_width_.fill(most_steps);
  for (std::size_t bits = 0; bits <= widest_tabled_pile; ++bits) {
    const double steps = table.estimate_steps(Pile{1} << bits);
    // The pile that buys the table must not run out of time where a search would not have.
    if (limits.time_limit && 3 * steps * seconds_per_step > limits.time_limit->count()) break;
    steps_by_bit_width_[bits] =
        static_cast<std::uint64_t>(std::min(steps, static_cast<double>(most_steps)));
  }
}

std::optional<std::uint64_t> TablePolicy::search_allowance(Pile pile) const {
  if (pile > reach_in_memory_) return std::nullopt;
  const Pile goal = std::min<Pile>(pile, period_guess_);
  const std::uint64_t steps = steps_by_bit_width_[static_cast<std::size_t>(std::bit_width(goal))];
  return steps - std::min<std::uint64_t>(steps, credit_);
}

void TablePolicy::add_credit(std::uint64_t steps) {
  // The cap keeps the sum from wrapping, and the table from being bought for the farthest piles.
  if (credit_ < most_steps / 4) credit_ += std::min(steps, most_steps / 1024);
}

void TablePolicy::invest(Pile pile, Pile wanted, Watch& watch) {
  const Pile goal = std::min<Pile>(pile, period_guess_);
  try {
    table_.advance_to(goal, std::min<Pile>(wanted, reach_in_memory_), watch);
    if (!table_.knows(pile)) period_guess_ = clamp_to_u64(Wide{period_guess_} * 4);
    reach_in_memory_ = std::min<Pile>(reach_in_memory_, table_.reach());
  } catch (const LimitError& error) {
    if (!is_memory(error)) throw;
    reach_in_memory_ = std::min(goal / 2, table_.reach());
  }
}

void TablePolicy::require_reach(Pile pile, Watch& watch) {
  if (!reach_in_time_) reach_in_time_ = reach_in_time();
  if (pile <= std::min(table_.reach(), *reach_in_time_)) return;

  // A quick start on the table shows how wide its cells are, and so how far it would get.
  const Pile quick = last_where(0, std::min<Pile>(table_.reach() / 4, 1 << 22),
                                [&](Pile end) { return table_.estimate_steps(end) < 4e6; });
  table_.advance_to(std::min(quick, *reach_in_time_ / 8), 0, watch);
  reach_in_time_ = reach_in_time();
  throw out_of_reach(pile);
}

void TablePolicy::insist(Pile pile, Pile wanted, Watch& watch) {
  require_reach(pile, watch);
  try {
    table_.advance_to(pile, std::min(wanted, table_.reach()), watch);
  } catch (const LimitError& error) {
    if (is_memory(error) && pile > table_.reach()) throw out_of_reach(pile);
    throw;
  }
}

Pile TablePolicy::reach_in_time() const {
  if (!limits_.time_limit) return max_u64;
  const double steps = limits_.time_limit->count() / seconds_per_step;
  const auto in_time = [&](Pile pile) { return table_.estimate_steps(pile) <= steps; };
  // Where a period may show in time, only trying tells how far the table gets.
  return in_time(table_.earliest_period()) ? max_u64 : last_where(0, max_u64, in_time);
}

LimitError TablePolicy::out_of_reach(Pile pile) const {
  const Pile in_time = reach_in_time_.value_or(max_u64);
  const bool memory = table_.reach() <= in_time;
  const Pile reach = memory ? table_.reach() : in_time;
  return {memory ? LimitError::Cause::memory : LimitError::Cause::time,
          "pile " + std::to_string(pile) + " is out of reach: these rules need a table, and the " +
              (memory ? "memory" : "time") + " limit allows piles up to " + std::to_string(reach),
          reach};
}

}  // namespace stones::detail
