#include "counts/ranked_counts.hpp"

#include <algorithm>

#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

template <class Lane>
struct RankedRow {
  Lane* counts;
  Rank* ranks;
};

/// For counts that fit a lane, modulo `modulus`, where 0 stands for the lane's own.
struct AddRankedLanes {
  template <std::size_t Size, class Lane>
  [[gnu::always_inline]] static void step(RankedRow<Lane> target, RankedRow<Lane> source,
                                          std::size_t at, Rank weight, Lane modulus) {
    using Lanes = Vector<Lane, Size * sizeof(Lane)>;
    using Ranks = Vector<Rank, Size * sizeof(Rank)>;
    Ranks rank;
    Ranks option;
    Lanes own;
    Lanes other;
    load(rank, target.ranks + at);
    load(option, source.ranks + at);
    load(own, target.counts + at);
    load(other, source.counts + at);
    option += (option != no_play) & weight;
    own &= __builtin_convertvector(rank <= option, Lanes);
    other = modulus - (other & __builtin_convertvector(option <= rank, Lanes));
    store(target.ranks + at, option < rank ? option : rank);
    store(target.counts + at, own < other ? own - other + modulus : own - other);
  }

  template <std::size_t Bytes, class Lane>
  [[gnu::always_inline]] static void run(RankedRow<Lane> target, RankedRow<Lane> source,
                                         std::size_t size, std::size_t apart, bool is_rising,
                                         Rank weight, Lane modulus) {
    constexpr std::size_t lanes = Bytes / sizeof(Lane);
    if (!is_rising) {
      for (; size >= lanes; size -= lanes) {
        step<lanes>(target, source, size - lanes, weight, modulus);
      }
      while (size-- > 0) step<1>(target, source, size, weight, modulus);
      return;
    }
    std::size_t at = 0;
    for (; apart >= lanes && at + lanes <= size; at += lanes) {
      step<lanes>(target, source, at, weight, modulus);
    }
    for (; at < size; ++at) step<1>(target, source, at, weight, modulus);
  }
};

}  // namespace

void RankedCounts::add(std::size_t target, RankedCounts& from, std::size_t source, std::size_t size,
                       Rank weight, CountCells::Order order) {
  if (ranks.empty()) return counts.add(target, from.counts, source, size, order);
  const bool is_rising = order == CountCells::Order::rising;
  counts.match_width(from.counts);
  counts.arithmetic().meter.tick(size / 8 + 3);
  const bool fits_lanes = counts.with_lanes([&]<class Lane>(Lane* lanes, Lane modulus) {
    run_widest<AddRankedLanes>(
        RankedRow<Lane>{lanes + target, &ranks[target]},
        RankedRow<Lane>{from.counts.lanes<Lane>() + source, &from.ranks[source]}, size,
        &from == this ? target - source : size, is_rising, weight, modulus);
  });
  for (std::size_t done = 0; !fits_lanes && done < size; ++done) {
    const std::size_t at = is_rising ? done : size - 1 - done;
    if (from.ranks[source + at] == no_play) continue;
    const Rank option = from.ranks[source + at] + weight;
    if (option > ranks[target + at]) continue;
    if (std::exchange(ranks[target + at], option) != option) counts.clear(target + at, 1);
    counts.add(target + at, from.counts, source + at, 1);
  }
}

}  // namespace stones::detail
