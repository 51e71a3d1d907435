// Counts plays of at most two moves. Those of two are the bits that the first player's takes share
// with the mirror image of the second's, a segment at a time. Cost: the pile / 64, and a sieve for
// primes.
#include <algorithm>
#include <bit>

#include "counts/count_method.hpp"
#include "engines/ranges/take_source.hpp"

namespace stones::detail {
namespace {

constexpr Pile pair_segment = 1 << 22;

std::uint64_t mirror_image(std::uint64_t word) {
  word = __builtin_bswap64(word);
  for (const auto& [width, mask] : {std::pair<int, std::uint64_t>{4, 0x0F0F0F0F0F0F0F0F},
                                    {2, 0x3333333333333333},
                                    {1, 0x5555555555555555}}) {
    word = (word & mask) << width | (word >> width & mask);
  }
  return word;
}

class Pairs {
 public:
  explicit Pairs(const CountTask& task)
      : task_(task),
        first_(task.context.game.moves(0)),
        second_(task.context.game.moves(1 % task.players())),
        firsts_(first_, task.last(), &task.arithmetic.budget, task.arithmetic.meter),
        seconds_(second_, task.last(), &task.arithmetic.budget, task.arithmetic.meter) {}

  [[nodiscard]] Count plays_of(const Match& pile) const {
    const auto is_wanted = [&](Count moves) {
      return task_.wants_length(moves) && task_.counts_for(pile, moves);
    };
    if (pile.pile == 0) return 1;
    const Count single = is_wanted(1) && first_.contains(pile.pile) ? 1 : 0;
    if (!is_wanted(2)) return single;
    if (task_.players() > 1) return single + up_to(pile.pile - 1, pile.pile);
    const bool has_halves = pile.pile % 2 == 0 && supply_of(first_, pile.pile / 2) >= 2;
    return single + (has_halves ? 1 : 0) +
           (task_.ordered ? 2 : 1) * up_to((pile.pile - 1) / 2, pile.pile);
  }

 private:
  /// The pairs that make `pile`, with a first take of at most `last`.
  [[nodiscard]] Count up_to(Pile last, Pile pile) const {
    const Pile in_words = last / 64 * 64;
    Count pairs = 0;
    for (Pile take = in_words + 1; take <= last; ++take) {
      pairs += first_.contains(take) && second_.contains(pile - take) ? 1U : 0U;
    }
    std::vector<Count> found(2 * std::size_t{task_.context.threads});
    run_tasks(
        {divide_up(in_words, pair_segment), task_.context.threads, found.size()},
        task_.arithmetic.meter,
        [&](const Task& task, Meter& meter) {
          const Pile before = task.index * pair_segment;
          const std::size_t size = std::min(pair_segment, in_words - before);
          found[task.slot] = in_segment(before + 1, pile - before - size, size);
          meter.tick(size / 8);
        },
        [&](const Task& task) { return pairs += found[task.slot], true; });
    return pairs;
  }

  [[nodiscard]] Count in_segment(Pile first_take, Pile second_take, std::size_t size) const {
    std::pmr::vector<std::uint64_t> bits(size / 32, &task_.arithmetic.budget);
    firsts_.mark(first_take, size, bits.data());
    seconds_.mark(second_take, size, bits.data() + size / 64);
    Count pairs = 0;
    for (std::size_t at = 0; at < size / 64; ++at) {
      pairs +=
          static_cast<Count>(std::popcount(bits[at] & mirror_image(bits[bits.size() - 1 - at])));
    }
    return pairs;
  }

  const CountTask& task_;
  const MoveSet& first_;
  const MoveSet& second_;
  TakeSource firsts_;
  TakeSource seconds_;
};

std::optional<CountMethod::Price> price_by_pairs(const CountTask& task) {
  if (task.longest > 2 || task.last() >> 50 != 0) return std::nullopt;
  double listed = 0;
  for (const std::size_t player : {std::size_t{0}, 1 % task.players()}) {
    listed += TakeSource::estimate_listed(task.context.game.moves(player), task.last());
  }
  const double each = task.table_size() / (task.players() == 1 ? 16 : 8) + 3000;
  return CountMethod::Price{static_cast<double>(task.piles.size()) * each + 20 * listed, listed, 0};
}

CountCells count_by_pairs(const CountTask& task) {
  const Pairs pairs(task);
  return count_each(
      task, [&](Match pile) { return CountCells::of(task.arithmetic, pairs.plays_of(pile)); });
}

}  // namespace

const CountMethod by_pairs{"count by pairs", price_by_pairs, count_by_pairs};

}  // namespace stones::detail
