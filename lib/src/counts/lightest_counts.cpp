#include "counts/lightest_counts.hpp"

#include <algorithm>

#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

template <class Lane>
struct WeighedRow {
  Lane* counts;
  Weight* weights;
};

/// For counts that fit a lane, modulo `modulus`, where 0 stands for the lane's own.
struct AddLightestLanes {
  template <std::size_t Size, class Lane>
  [[gnu::always_inline]] static void step(WeighedRow<Lane> target, WeighedRow<Lane> source,
                                          std::size_t at, Weight weight, Lane modulus) {
    using Lanes = Vector<Lane, Size * sizeof(Lane)>;
    using Weights = Vector<Weight, Size * sizeof(Weight)>;
    Weights least;
    Weights option;
    Lanes own;
    Lanes other;
    load(least, target.weights + at);
    load(option, source.weights + at);
    load(own, target.counts + at);
    load(other, source.counts + at);
    option += (option != no_play) & weight;
    own &= __builtin_convertvector(least <= option, Lanes);
    other = modulus - (other & __builtin_convertvector(option <= least, Lanes));
    store(target.weights + at, option < least ? option : least);
    store(target.counts + at, own < other ? own - other + modulus : own - other);
  }

  template <std::size_t Bytes, class Lane>
  [[gnu::always_inline]] static void run(WeighedRow<Lane> target, WeighedRow<Lane> source,
                                         std::size_t size, std::size_t apart, bool is_rising,
                                         Weight weight, Lane modulus) {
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

void LightestCounts::add(std::size_t target, LightestCounts& from, std::size_t source,
                         std::size_t size, Weight weight, CountCells::Order order) {
  if (weights.empty()) return counts.add(target, from.counts, source, size, order);
  const bool is_rising = order == CountCells::Order::rising;
  counts.match_width(from.counts);
  counts.arithmetic().meter.tick(size / 8 + 3);
  const bool fits_lanes = counts.with_lanes([&]<class Lane>(Lane* lanes, Lane modulus) {
    run_widest<AddLightestLanes>(
        WeighedRow<Lane>{lanes + target, &weights[target]},
        WeighedRow<Lane>{from.counts.lanes<Lane>() + source, &from.weights[source]}, size,
        &from == this ? target - source : size, is_rising, weight, modulus);
  });
  for (std::size_t done = 0; !fits_lanes && done < size; ++done) {
    const std::size_t at = is_rising ? done : size - 1 - done;
    if (from.weights[source + at] == no_play) continue;
    const Weight option = from.weights[source + at] + weight;
    if (option > weights[target + at]) continue;
    if (std::exchange(weights[target + at], option) != option) counts.clear(target + at, 1);
    counts.add(target + at, from.counts, source + at, 1);
  }
}

}  // namespace stones::detail
