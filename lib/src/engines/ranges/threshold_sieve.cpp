#include "engines/ranges/threshold_sieve.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <variant>

#include "engines/ranges/bits.hpp"
#include "engines/ranges/totals.hpp"
#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace stones::detail {
namespace {

/// A task lists at most so many ways down, in at most a step for so many of its piles.
constexpr std::size_t most_sieve_ways = 1 << 15;
constexpr Pile sieve_piles_per_listing_step = 4;

/// Beyond either, a block is cheaper to scan: this much sieving for a group of 256 piles, or a
/// survivor among so many piles.
constexpr Steps sieve_steps_per_group = 512;
constexpr Pile piles_per_survivor = 32;

// A block is sifted in groups of piles, and a group drops out when its last pile does.
constexpr std::size_t group_bytes = 32;
constexpr Pile piles_per_group = 8 * group_bytes;

/// Sets bit i for each cell i above `count`, for whole bytes of bits.
void mark_above(const std::uint8_t* cells, std::size_t bytes, std::uint8_t count,
                std::uint8_t* bits) {
  std::size_t at = 0;
#if defined(__SSE2__)
  for (; at + 2 <= bytes; at += 2) {
    Vector<std::uint8_t, 16> lanes;
    load(lanes, cells + 8 * at);
    store(bits + at,
          static_cast<std::uint16_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(lanes > count))));
  }
#endif
  for (; at < bytes; ++at) {
    Vector<std::uint8_t, 8> lanes;
    load(lanes, cells + 8 * at);
    // Each byte keeps a bit of its own, and the product adds them up in the top byte.
    const std::uint64_t marks = reinterpret_cast<std::uint64_t>(lanes > count) & 0x8040201008040201;
    bits[at] = static_cast<std::uint8_t>(marks * 0x0101010101010101 >> 56);
  }
}

/// Keeps the piles of a block whose rests are marked, where `rest` is that of its first pile. Only
/// the groups at the `offsets` count, and those that still have a pile move to the front of them.
/// Returns how many they are.
struct KeepMarked {
  template <std::size_t Bytes>
  [[gnu::always_inline]] static std::size_t run(const std::uint8_t* marks, Pile rest,
                                                bool starts_full, std::uint64_t* __restrict words,
                                                std::uint32_t* __restrict offsets,
                                                std::size_t alive) {
    using Words = Vector<std::uint64_t, Bytes>;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < alive; ++index) {
      const auto offset =
          static_cast<std::uint32_t>(starts_full ? index * group_bytes : offsets[index]);
      Words any{};
      for (std::size_t at = offset; at < offset + group_bytes; at += Bytes) {
        Words low;
        Words high;  // One byte on, so it has the bits that the shift brings into each word.
        Words own = ~Words{};
        load(low, marks + rest / 8 + at);
        load(high, marks + rest / 8 + at + 1);
        if (!starts_full) load(own, words + at / 8);
        own &= low >> rest % 8 | high << (8 - rest % 8);
        store(words + at / 8, own);
        any |= own;
      }
      std::uint64_t some = 0;
      for (std::size_t lane = 0; lane < Bytes / 8; ++lane) some |= any[lane];
      offsets[kept] = offset;
      kept += some != 0 ? 1 : 0;
    }
    return kept;
  }
};

/// Calls use(first, cells) with the block as bytes, where 255 stands for that or more.
template <class Use>
void as_bytes(const Block& block, const Use& use) {
  if (const auto* const cells =
          std::get_if<std::span<const std::uint8_t>>(&BlockCells::of(block))) {
    return use(block.first(), *cells);
  }
  std::vector<std::uint8_t> cells;
  cells.reserve(block.size());
  block.for_each([&](Pile, Answer moves) {
    cells.push_back(static_cast<std::uint8_t>(std::min<Count>(moves.value_or(255), 255)));
  });
  use(block.first(), cells);
}

}  // namespace

ThresholdSieve::ThresholdSieve(GameContext& context, Pile size, Delegate& delegate, Meter& meter)
    : game_(context.game), budget_(context.budget), size_(size), rests_(game_.players()) {
  assert(std::has_single_bit(size) && size >= 1 << 10);
  for (std::size_t mover = 0; mover < game_.players(); ++mover) survey(mover, delegate, meter);
}

void ThresholdSieve::survey(std::size_t mover, Delegate& delegate, Meter& meter) {
  Rests& rests = rests_[mover];
  rests.first_above.fill(size_);
  while (rests.bitsets.size() < counts_kept) rests.bitsets.emplace_back(&budget_);

  // The hardest piles have only long ways down, but very many. So the bitsets start well below a
  // typical count, where each rules out only a few piles in a hundred.
  std::vector<Pile> piles;
  for (Pile step = 1; step <= 15; ++step) piles.push_back(size_ / 2 + scramble(step) % (size_ / 2));
  std::vector<Count> sample;
  delegate.answer_each(piles, mover, meter, [&](Pile, Answer moves) {
    sample.push_back(moves.value_or(255));
    return true;
  });
  std::sort(sample.begin(), sample.end());
  rests.lowest = std::min<Count>(subtract_to_zero(sample[7], 3), 254 - counts_kept);

  meter.tick(size_ / 8);  // For the marking.
  delegate.answer_range(
      {.first = 0, .last = size_ - 1, .mover = mover}, meter, [&](const Report& report) {
        as_bytes(
            std::get<Block>(report.contents),
            [&](Pile first, std::span<const std::uint8_t> cells) { mark(rests, first, cells); });
        return true;
      });
}

void ThresholdSieve::mark(Rests& rests, Pile first, std::span<const std::uint8_t> cells) const {
  const std::uint8_t largest = run_widest<LargestCell>(cells);
  for (std::size_t at = 0; rests.known_above < largest; ++at) {
    while (rests.known_above < cells[at]) rests.first_above[rests.known_above++] = first + at;
  }
  const std::size_t head = std::min<std::size_t>((0 - first) % 8, cells.size());
  const std::size_t bytes = (cells.size() - head) / 8;
  for (std::size_t index = 0; index < counts_kept && rests.lowest + index < largest; ++index) {
    const auto count = static_cast<std::uint8_t>(rests.lowest + index);
    std::pmr::vector<std::uint8_t>& bits = rests.bitsets[index];
    bits.resize(size_ / 8 + 2 * group_bytes);
    mark_above(cells.data() + head, bytes, count, &bits[(first + head) / 8]);
    const auto mark_each = [&](std::size_t from, std::size_t end) {
      for (std::size_t at = from; at < end; ++at) {
        if (cells[at] > count) {
          bits[(first + at) / 8] |= static_cast<std::uint8_t>(1U << (first + at) % 8);
        }
      }
    };
    mark_each(0, head);
    mark_each(head + 8 * bytes, cells.size());
  }
}

/// Adds the ways of one more move; returns false if there are no more. They are shared by all the
/// blocks of a task, since listing them costs far more than using them.
bool ThresholdSieve::list_more_ways(Task& task, Steps allowance, Meter& meter) const {
  if (task.moves_listed == task.moves) return false;
  const Count made = ++task.moves_listed;
  const Rests& rests = rests_[made % game_.players()];
  const Count count = task.moves - made;
  if (count < rests.lowest) return false;
  // A bitset for a lower count marks more rests, so it is safe for a higher one.
  const auto& marks = rests.bitsets[std::min<Count>(count - rests.lowest, counts_kept - 1)];
  const Pile first_marked = marks.empty()                      ? size_
                            : count < rests.first_above.size() ? rests.first_above[count]
                                                               : 0;

  // A rest that needs more than K moves needs more than K - 1 after any move. So a way rules out
  // nothing new if it was already down before its last move, and that count has its own bitset.
  const std::size_t last_mover = (made - 1) % game_.players();
  const bool repeats_work = made > 1 && count + 1 < rests_[last_mover].lowest + counts_kept;

  std::vector<Way>& ways = task.ways;
  const auto before = std::ssize(ways);
  const Steps start = meter.steps();
  Totals totals(game_, budget_, meter);
  if (repeats_work) totals.skip_if_spare(last_mover, task.last - (size_ - 1));
  const bool is_whole = meter.within(allowance, [&] {
    totals.list(made, 0, task.first - (size_ - 1), task.last, [&](Pile total) {
      const Pile shorter = repeats_work ? total - totals.smallest_take_of(last_mover) : 0;
      if (task.last - std::min(shorter, task.last) >= size_) {
        ways.push_back({total, shorter, marks.data(), first_marked});
      }
      return ways.size() < most_sieve_ways;
    });
  });
  task.last_listing = meter.steps() - start;
  if (!is_whole || ways.size() >= most_sieve_ways) task.moves_listed = task.moves;
  // Small rests need few moves, so the ways that leave them rule out the most.
  std::sort(ways.begin() + before, ways.end(), [](Way a, Way b) {
    return std::pair(a.total, a.shorter) > std::pair(b.total, b.shorter);
  });
  const auto same = [](Way a, Way b) { return a.total == b.total; };
  ways.erase(std::unique(ways.begin() + before, ways.end(), same), ways.end());
  return true;
}

std::optional<std::size_t> ThresholdSieve::sift_block(Task& task, Pile first, Pile last,
                                                      Meter& meter) const {
  const std::size_t all = (last - first) / piles_per_group + 1;
  std::size_t alive = all;
  std::size_t next = 0;
  // The next way that leaves each pile of the block a rest below the size.
  const auto next_way = [&]() -> std::optional<Way> {
    const Steps most_listing = (task.last - task.first) / sieve_piles_per_listing_step + 1000;
    for (;; ++next) {
      while (next == task.ways.size()) {
        // More ways are worth what it would cost to search so many survivors in each block left.
        const Steps worth = alive * ((task.last - first) / block_size() + 1) * steps_per_survivor;
        if (worth < task.last_listing ||
            !list_more_ways(task, std::min(worth, most_listing), meter)) {
          return {};
        }
      }
      const Way& way = task.ways[next];
      if (way.total <= first && last - way.total < size_ && last - way.shorter >= size_) {
        return task.ways[next++];
      }
    }
  };

  Steps steps = 0;
  for (std::optional<Way> way;
       alive > 0 && steps < sieve_steps_per_group * all && (way = next_way());) {
    if (last - way->total < way->first_marked) return 0;
    const bool starts_full = steps == 0;
    steps += alive + 10;
    alive = run_widest<KeepMarked>(way->marks, first - way->total, starts_full, task.words.data(),
                                   task.offsets.data(), alive);
  }
  if (steps == 0) return std::nullopt;
  meter.tick(steps);
  return alive;
}

void ThresholdSieve::sift(Pile first, Pile last, Count moves, Meter& meter,
                          const Visit& visit) const {
  assert(first >= size_);
  const std::size_t groups = block_size() / piles_per_group + 1;
  Task task{first, last, moves, std::vector<std::uint64_t>(groups * group_bytes / 8),
            std::vector<std::uint32_t>(groups)};
  std::vector<Pile> candidates;
  for (Pile low = first;; low += block_size()) {
    const Pile high = last_within(low, block_size(), last);
    const std::optional<std::size_t> alive = sift_block(task, low, high, meter);
    if (!alive) return;
    candidates.clear();
    for (std::size_t at = 0; at < *alive; ++at) {
      for_each_bit({&task.words[task.offsets[at] / 8], group_bytes / 8}, [&](std::size_t bit) {
        const Pile offset = Pile{task.offsets[at]} * 8 + bit;
        if (offset <= high - low) candidates.push_back(low + offset);
      });
      if (candidates.size() > block_size() / piles_per_survivor) return;
    }
    if (!visit(high, candidates) || high == last) return;
  }
}

}  // namespace stones::detail
