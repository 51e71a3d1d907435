// Counts one player's unordered plays, all or only the best, for all piles up to the last. It is
// the textbook count of the ways to make change. The plays are the product of 1 + z + z^2 + ... for
// each take, up to its supply, where z is one use of the take. Cost: piles * takes / vector lanes.
#include <algorithm>
#include <bit>

#include "counts/plain_tables.hpp"

namespace stones::detail {
namespace {

/// Lighter plays push others out, so none can be subtracted again. The number of terms doubles
/// instead, and grows by one wherever supply + 1 has a bit.
void add_limited_take(LightestCounts& row, LightestCounts& before, std::size_t size, Pile take,
                      Weight weight, Count supply) {
  const Count terms = supply + 1;
  if (!std::has_single_bit(terms)) {
    before.clear(size);
    before.add(0, row, 0, size, 0);
  }
  const auto add_shifted = [&](LightestCounts& from, Count uses) {
    row.add(uses * take, from, 0, size - uses * take, static_cast<Weight>(uses) * weight,
            CountCells::Order::falling);
  };
  for (auto bit = static_cast<unsigned>(std::bit_width(terms)) - 1; bit-- > 0;) {
    add_shifted(row, terms >> (bit + 1));
    if ((terms >> bit & 1) != 0) add_shifted(before, (terms >> bit) - 1);
  }
}

WeighedTakes weigh_set(const CountTask& task, const MoveSet& set) {
  const Weight weight = !task.wants_best() ? 0 : task.context.aim == Aim::longest ? -1 : 1;
  WeighedTakes takes(&task.arithmetic.budget);
  if (Terms::of(set).dense.empty()) {
    for (const Span& span : spans_up_to(set, task.last())) {
      takes.push_back({span.low, std::min({span.high, task.last(), Terms::max_take(set)}), weight,
                       span.supply});
    }
    return takes;
  }
  for (const Pile take : takes_between(set, 1, task.last(), &task.arithmetic.budget)) {
    const Count supply = task.has_supplies() ? supply_of(set, take) : unlimited;
    if (!takes.empty() && takes.back().high + 1 == take && takes.back().supply == supply) {
      takes.back().high = take;
    } else {
      takes.push_back({take, take, weight, supply});
    }
    task.arithmetic.meter.tick(task.has_supplies() ? 30 : 3);
  }
  return takes;
}

}  // namespace

std::vector<WeighedTakes> weigh_takes(const CountTask& task) {
  std::vector<WeighedTakes> players;
  for (std::size_t player = 0; player < task.players(); ++player) {
    players.push_back(weigh_set(task, task.context.game.moves(player)));
  }
  return players;
}

void add_takes(LightestCounts& row, std::size_t size, const WeighedTakes& takes) {
  const Pile last = row.counts.size() - 1;
  const bool has_weights = !row.weights.empty();
  const bool needs_copy =
      has_weights && std::any_of(takes.begin(), takes.end(), [&](const WeighedSpan& span) {
        return span.supply > 1 && span.supply < last / span.low;
      });
  LightestCounts before(row.counts.arithmetic(), needs_copy ? last + 1 : 0, has_weights);
  for (const auto [low, high, weight, supply] : takes) {
    for (Pile take = low; take <= high; ++take) {
      const bool may_run_out = supply < last / take;
      size = may_run_out ? std::min(size + supply * take, last + 1) : last + 1;
      if (may_run_out && (has_weights || supply == 1)) {
        add_limited_take(row, before, size, take, weight, supply);
      } else {
        row.add(take, row, 0, size - take, weight);
        const Pile too_many = may_run_out ? (supply + 1) * take : size;
        if (too_many < size) row.counts.subtract(too_many, 0, size - too_many);
      }
      row.counts.make_room(0, size);
    }
  }
}

const CountMethod by_knapsack{
    "count by knapsack",
    [](const CountTask& task) -> std::optional<CountMethod::Price> {
      if (task.players() > 1 || task.ordered || !(task.wants_all() || task.wants_best()) ||
          task.last() >> 30 != 0) {
        return std::nullopt;
      }
      const double passes = !task.has_supplies() ? 1 : task.wants_best() ? 3 : 2;
      const double rows = task.wants_best() ? 2 : 1;
      return CountMethod::Price{task.table_size() * rows * (task.takes() * passes / 16 + 1),
                                task.table_size() * rows};
    },
    [](const CountTask& task) {
      LightestCounts row(task.arithmetic, task.last() + 1, task.wants_best());
      row.start_at(0);
      add_takes(row, 1, weigh_takes(task)[0]);
      return task.pick_from(std::move(row.counts));
    }};

}  // namespace stones::detail
