// Counts plays of few moves by generating functions, whatever the number of takes. A length gives
// each player a quota, and its plays are the product of one series for each.
//
// In order, j moves are the j-th power of one. Unordered they are h[j], where Newton's identity
// says that j h[j] is the sum of p[i] h[j - i] for i from 1. Here p[i] is the sum of x^(i t) over
// the takes t, in which a take whose supply + 1 divides i counts -supply times.
// Cost: a product of series, by the number-theoretic transform, for each pair of lengths.
#include <algorithm>
#include <cmath>

#include "counts/plain_tables.hpp"
#include "counts/remainders.hpp"

namespace stones::detail {
namespace {

/// With more moves, the table of lengths is always the quicker.
constexpr Count longest_series_length = 1 << 12;

/// One player's plays, for one more turn at each call.
class TurnSeries {
 public:
  TurnSeries(const SeriesRing& ring, const WeighedTakes& takes, const CountTask& task)
      : ring_(ring),
        takes_(takes),
        task_(task),
        size_(SeriesRing::size_for(2 * task.last() + 1)),
        plays_(ring.zeros(1)) {
    plays_[0] = 1 % ring.field().modulus;
  }

  [[nodiscard]] const Series& plays() const { return plays_; }

  void add_turn(const Divider& divider) {
    const Count turns = ++turns_;
    Series next = power_sum(task_.ordered ? 1 : turns);
    if (turns == 1) {
      plays_ = std::move(next);
      return;
    }
    if (task_.ordered) next.assign(next.size(), 0);
    if (task_.ordered) earlier_plays_.clear();
    earlier_plays_.push_back(ring_.transform(plays_, size_));
    if (turns == 2) {
      power_sums_.emplace_back(earlier_plays_[0], next.get_allocator());
    } else if (!task_.ordered) {
      power_sums_.push_back(ring_.transform(power_sum(turns - 1), size_));
    }
    SeriesRing::Spectrum sum(next.get_allocator());
    for (std::size_t at = 0; at < power_sums_.size(); ++at) {
      ring_.add_product(sum, power_sums_[at], earlier_plays_[earlier_plays_.size() - 1 - at]);
    }
    ring_.add_coefficients(std::move(sum), 0, next);
    for (std::size_t at = 0; !task_.ordered && at < next.size(); ++at) {
      next[at] = divider.divide(next[at], turns);
    }
    plays_ = std::move(next);
  }

 private:
  [[nodiscard]] Series power_sum(Count power) const {
    const Modular field = ring_.field();
    Series sum = ring_.zeros(task_.last() + 1);
    for (const auto [low, high, weight, supply] : takes_) {
      const bool runs_out = supply < power && power % (supply + 1) == 0;
      const Count term = runs_out ? field.minus(0, field.reduce(supply)) : field.reduce(1);
      for (Pile take = low; take <= high && take * power < sum.size(); ++take) {
        sum[take * power] = term;
      }
    }
    return sum;
  }

  const SeriesRing& ring_;
  const WeighedTakes& takes_;
  const CountTask& task_;
  std::size_t size_;
  Count turns_ = 0;
  Series plays_;
  std::vector<SeriesRing::Spectrum> power_sums_;     // From p[1] on,
  std::vector<SeriesRing::Spectrum> earlier_plays_;  // and from h[1] on.
};

Series count_in_ring(const SeriesRing& ring, const CountTask& task,
                     const std::vector<WeighedTakes>& takes) {
  const Divider divider(ring, task.ordered ? 0 : task.longest);
  std::vector<TurnSeries> players;
  players.reserve(takes.size());
  for (const WeighedTakes& own : takes) players.emplace_back(ring, own, task);
  Series counts = ring.zeros(task.piles.size());
  for (Count moves = 0; moves <= task.longest; ++moves) {
    if (moves > 0) players[(moves - 1) % players.size()].add_turn(divider);
    if (!task.wants_length(moves)) continue;
    Series plays(players[0].plays(), counts.get_allocator());
    for (std::size_t player = 1; player < players.size(); ++player) {
      plays = ring.multiply(plays, players[player].plays(), task.last() + 1);
    }
    for (std::size_t index = 0; index < counts.size(); ++index) {
      const Match pile = task.piles[index];
      if (pile.pile >= plays.size() || !task.counts_for(pile, moves)) continue;
      counts[index] = ring.field().plus(counts[index], plays[pile.pile]);
    }
  }
  return counts;
}

/// `takes` is the most that a player has. The total settles a play's last take, and the plays of
/// all shorter lengths together are no more than those of the longest could be.
std::optional<Remainders> plan_lengths(const CountTask& task, double takes) {
  const auto moves = static_cast<double>(task.longest);
  const Remainders::Needs needs{SeriesRing::size_for(2 * task.last() + 1),
                                task.table_size() * (moves + 1), task.ordered ? 0 : task.longest};
  return Remainders::plan(needs, task.arithmetic.modulus,
                          [&] { return std::max(moves - 1, 0.0) * std::log2(takes + 2) + 2; });
}

std::optional<CountMethod::Price> price_of_series_of_lengths(const CountTask& task) {
  const auto players = static_cast<double>(task.players());
  // With so few takes, the table of lengths needs no more than a transform does.
  constexpr double fewest_series_takes = 4;
  if ((task.ordered && task.has_supplies()) || task.last() >> 26 != 0 ||
      task.longest > longest_series_length || task.takes() < fewest_series_takes) {
    return std::nullopt;
  }
  const std::optional<Remainders> plan = plan_lengths(task, task.takes());
  if (!plan) return std::nullopt;
  const std::size_t size = SeriesRing::size_for(2 * task.last() + 1);
  const auto moves = static_cast<double>(task.longest);
  const double turns = task.ordered ? 1 : moves / players;
  const double lengths = static_cast<double>(subtract_to_zero(task.longest, task.shortest)) + 1;
  const double transforms = 3 * (std::max(moves - players, 0.0) + lengths * (players - 1));
  const double steps = transforms * SeriesRing::steps_to_transform(size) +
                       moves * (turns / 7 + 1) * static_cast<double>(size) + 1e4;
  return CountMethod::Price{
      plan->transforms() * steps,
      (players * turns + 2) * plan->widest_ring() * static_cast<double>(size) +
          (players + 3) * task.table_size(),
      0};
}

CountCells count_by_series_of_lengths(const CountTask& task) {
  const std::vector<WeighedTakes> takes = weigh_takes(task);
  Count most_takes = 0;
  for (const WeighedTakes& own : takes) {
    Count count = 0;
    for (const WeighedSpan& span : own) count += span.high - span.low + 1;
    most_takes = std::max(most_takes, count);
  }
  const std::optional<Remainders> plan = plan_lengths(task, static_cast<double>(most_takes));
  if (!plan) throw LimitError(LimitError::Cause::memory, "the counts are too long for a series");
  return plan->count(task,
                     [&](const SeriesRing& ring) { return count_in_ring(ring, task, takes); });
}

}  // namespace

const CountMethod by_series_of_lengths{"count by series of lengths", price_of_series_of_lengths,
                                       count_by_series_of_lengths};

}  // namespace stones::detail
