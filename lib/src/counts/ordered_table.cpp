// An ordered play is a first move and a play of the rest, so this is the textbook table with sums.
// It is filled in strips. A take that is at least a strip long is added to a whole strip at once,
// and the others cell by cell. Where all plays count, a long span of takes is a sliding sum.
// These are the compositions of the pile. Cost: piles * takes / vector lanes.
#include <algorithm>
#include <cmath>

#include "counts/plain_tables.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

constexpr Pile shortest_sliding_sum = 8;

/// Works on cells that are remainders in a lane each.
template <class Lane>
struct LaneSum {
  void start(std::size_t cell, bool keeps_count) { sum = keeps_count ? read(cell) : 0; }
  void add(std::size_t cell, bool counts = true) {
    take_away(modulus - (read(cell) & -Lane{counts}));
  }
  void subtract(std::size_t cell) { take_away(read(cell)); }
  void finish(std::size_t cell) { store(cells + cell, sum); }

  [[nodiscard]] Lane read(std::size_t cell) const {
    Lane count = 0;
    load(count, cells + cell);
    return count;
  }
  void take_away(Lane count) { sum = sum - count + (sum < count ? modulus : 0); }

  Lane* cells;
  Lane modulus;
  Lane sum = 0;
};

/// The same for exact counts. What it subtracts is part of the count that it started from.
struct ExactSum {
  void start(std::size_t cell, bool keeps_count) {
    if (!keeps_count) cells.clear(cell, 1);
    target = cell;
    sources.clear();
  }
  void add(std::size_t cell, bool counts = true) {
    if (counts) sources.push_back(cell);
  }
  void subtract(std::size_t cell) { cells.subtract(target, cell, 1); }
  void finish(std::size_t cell) { cells.add_up(cell, sources); }

  CountCells& cells;
  std::vector<std::size_t> sources{};
  std::size_t target = 0;
};

class OrderedTable {
 public:
  OrderedTable(std::span<const WeighedTakes> players, Pile last, const Arithmetic& arithmetic);

  CountCells count(CountedPiles piles);

 private:
  struct Single {
    Pile take;
    Weight weight;
  };

  struct Player {
    std::vector<Single> near{};
    std::pmr::vector<Single> far;
    std::vector<WeighedSpan> sliding{};
    std::size_t row;  ///< Where the player's cells start, and those of the next.
    std::size_t next_row;
    std::size_t window;  ///< The cell that has the sum over all sliding spans.
  };

  static Pile reach_of(std::span<const WeighedTakes> players);
  static bool has_weights(std::span<const WeighedTakes> players);
  [[nodiscard]] bool slides(const WeighedSpan& span) const {
    return cells_.weights.empty() && span.high - span.low >= shortest_sliding_sum;
  }
  [[nodiscard]] Pile best_strip(std::span<const WeighedTakes> players) const;

  void drop_old_cells(Pile end);
  void add_far_takes(Pile first, Pile end);
  template <bool HasWeights, class Sum>
  void add_near_takes(Pile first, Pile end, Sum sum);
  template <class Sum>
  void slide(const Player& player, Pile pile, Sum& sum) const;

  const Arithmetic& arithmetic_;
  Pile reach_;        // It keeps only the piles that a take may still leave,
  std::size_t kept_;  // in rows of this size
  Pile begin_ = 0;    // that start at this pile.
  LightestCounts cells_;
  Pile strip_;
  std::vector<Player> players_;
};

OrderedTable::OrderedTable(std::span<const WeighedTakes> players, Pile last,
                           const Arithmetic& arithmetic)
    : arithmetic_(arithmetic),
      reach_(reach_of(players)),
      kept_(std::min(last + 1, 2 * reach_ + (arithmetic.modulus ? 1 << 12 : 0))),
      cells_(arithmetic, players.size() * (kept_ + 1), has_weights(players)),
      strip_(best_strip(players)) {
  for (std::size_t index = 0; index < players.size(); ++index) {
    Player& player =
        players_.emplace_back(Player{.far = std::pmr::vector<Single>(&arithmetic.budget),
                                     .row = index * kept_,
                                     .next_row = (index + 1) % players.size() * kept_,
                                     .window = players.size() * kept_ + index});
    cells_.start_at(player.row);
    for (const WeighedSpan& span : players[index]) {
      if (slides(span)) {
        player.sliding.push_back(span);
        continue;
      }
      for (Pile take = span.low; take <= span.high; ++take) {
        take < strip_ ? player.near.push_back({take, span.weight})
                      : player.far.push_back({take, span.weight});
      }
    }
  }
}

/// A sliding sum looks one pile further back than its largest take.
Pile OrderedTable::reach_of(std::span<const WeighedTakes> players) {
  Pile largest = 0;
  for (const WeighedTakes& takes : players) {
    if (!takes.empty()) largest = std::max(largest, takes.back().high);
  }
  return largest + 1;
}

bool OrderedTable::has_weights(std::span<const WeighedTakes> players) {
  return std::any_of(players.begin(), players.end(), [](const WeighedTakes& takes) {
    return std::any_of(takes.begin(), takes.end(),
                       [](const WeighedSpan& span) { return span.weight != 0; });
  });
}

/// A longer strip has more takes that go cell by cell, and a shorter one more calls for the others.
Pile OrderedTable::best_strip(std::span<const WeighedTakes> players) const {
  constexpr double near_takes_per_call = 8;
  std::pair<double, Pile> best{HUGE_VAL, 0};
  for (Pile strip = 8; strip <= 256; strip *= 2) {
    const double per_call = near_takes_per_call / static_cast<double>(strip);
    double cost = 8 * per_call;
    for (const WeighedTakes& takes : players) {
      for (const WeighedSpan& span : takes) {
        if (slides(span)) continue;
        const Pile near = subtract_to_zero(std::min(span.high + 1, strip), span.low);
        cost += static_cast<double>(near) +
                per_call * static_cast<double>(span.high + 1 - span.low - near);
      }
    }
    best = std::min(best, {cost, strip});
  }
  return best.second;
}

CountCells OrderedTable::count(CountedPiles piles) {
  CountCells counts(arithmetic_, piles.size());
  const bool are_consecutive = piles.are_consecutive();
  const Pile last = piles.back().pile;
  std::size_t done = 0;
  for (Pile first = 1, end = 0; done < piles.size(); first = end) {
    if (first == begin_ + kept_ && first <= last) drop_old_cells(first);
    end = std::min({first + strip_, begin_ + kept_, last + 1});
    add_far_takes(first, end);
    const auto add_near = [&](const auto& sum) {
      cells_.weights.empty() ? add_near_takes<false>(first, end, sum)
                             : add_near_takes<true>(first, end, sum);
    };
    if (arithmetic_.modulus) {
      cells_.counts.with_lanes([&]<class Lane>(Lane* lanes, Lane modulus) {
        add_near(LaneSum<Lane>{lanes, modulus});
      });
    } else {
      add_near(ExactSum{cells_.counts});
    }
    while (done < piles.size() && piles[done].pile < end) {
      const std::size_t size = are_consecutive ? end - piles[done].pile : 1;
      counts.add(done, cells_.counts, piles[done].pile - begin_, size);
      done += size;
    }
  }
  return counts;
}

void OrderedTable::drop_old_cells(Pile end) {
  for (const Player& player : players_) {
    cells_.counts.move_down(player.row, player.row + kept_ - reach_, reach_);
    cells_.counts.clear(player.row + reach_, kept_ - reach_);
    if (cells_.weights.empty()) continue;
    Weight* const weights = &cells_.weights[player.row];
    std::fill(std::copy(weights + kept_ - reach_, weights + kept_, weights), weights + kept_,
              no_play);
  }
  begin_ = end - reach_;
}

void OrderedTable::add_far_takes(Pile first, Pile end) {
  for (const Player& player : players_) {
    for (const auto [take, weight] : player.far) {
      if (take >= end) break;
      const Pile from = std::max(first, take);
      cells_.add(player.row + from - begin_, cells_, player.next_row + from - take - begin_,
                 end - from, weight);
    }
    cells_.counts.make_room(player.row + first - begin_, end - first);
    arithmetic_.meter.tick((end - first) * (player.near.size() / 3 + player.sliding.size() + 1));
  }
}

template <bool HasWeights, class Sum>
void OrderedTable::add_near_takes(Pile first, Pile end, Sum sum) {
  Weight* const weights = cells_.weights.data();
  for (Pile pile = first; pile < end; ++pile) {
    for (const Player& player : players_) {
      const std::size_t cell = player.row + pile - begin_;
      const std::size_t next = player.next_row + pile - begin_;
      std::span<const Single> near = player.near;
      while (pile < strip_ && !near.empty() && near.back().take > pile) {
        near = near.first(near.size() - 1);
      }
      if constexpr (HasWeights) {
        // A cell with no play counts 0, and its weight stays above every true one.
        const auto weight_after = [&](Single move) {
          return std::int64_t{weights[next - move.take]} + move.weight;
        };
        std::int64_t least = weights[cell];
        for (const Single move : near) least = std::min(least, weight_after(move));
        sum.start(cell, weights[cell] == least);
        for (const Single move : near) sum.add(next - move.take, weight_after(move) == least);
        weights[cell] = least < 1 << 30 ? static_cast<Weight>(least) : no_play;
      } else {
        if (!player.sliding.empty()) slide(player, pile, sum);
        sum.start(cell, true);
        sum.add(player.window, !player.sliding.empty());
        for (const Single move : near) sum.add(next - move.take);
      }
      sum.finish(cell);
    }
  }
}

template <class Sum>
void OrderedTable::slide(const Player& player, Pile pile, Sum& sum) const {
  const std::size_t next = player.next_row + pile - begin_;
  sum.start(player.window, true);
  for (const WeighedSpan& span : player.sliding) {
    if (pile > span.high) sum.subtract(next - span.high - 1);
    if (pile >= span.low) sum.add(next - span.low);
  }
  sum.finish(player.window);
}

}  // namespace

CountCells count_sequences(std::span<const WeighedTakes> players, CountedPiles piles,
                           const Arithmetic& arithmetic) {
  return OrderedTable(players, piles.back().pile, arithmetic).count(piles);
}

CountCells count_sequences(std::span<const WeighedTakes> players, Pile last,
                           const Arithmetic& arithmetic) {
  const std::pmr::vector<std::uint32_t> unread_answers(last + 1, &arithmetic.budget);
  return count_sequences(players, {0, unread_answers}, arithmetic);
}

const CountMethod by_ordered_table{
    "count by ordered table",
    [](const CountTask& task) -> std::optional<CountMethod::Price> {
      if (!task.ordered || task.has_supplies() || !(task.wants_all() || task.wants_best()) ||
          task.last() >> (task.wants_best() ? 30 : 40) != 0) {
        return std::nullopt;
      }
      const Pile most_per_span = task.wants_best() ? max_u64 : shortest_sliding_sum;
      double steps = 0;
      for (std::size_t player = 0; player < task.players(); ++player) {
        const MoveSet& set = task.context.game.moves(player);
        steps += 1 + estimate_count(set, 32, most_per_span) / 3 +
                 estimate_count(set, task.last() / 2, most_per_span) / 12;
      }
      const double kept =
          std::min(2 * static_cast<double>(largest_round(task.context.game, task.last())),
                   task.table_size());
      return CountMethod::Price{task.table_size() * steps,
                                2 * static_cast<double>(task.players()) * kept, 0.5};
    },
    [](const CountTask& task) {
      return count_sequences(weigh_takes(task), task.piles, task.arithmetic);
    }};

}  // namespace stones::detail
