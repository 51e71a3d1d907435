#include "hunts/threshold_sieve.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <variant>

#include "hunts/totals.hpp"
#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"
#include "solver/many_piles.hpp"

namespace stones::detail {
namespace {

// One unaligned load and a shift then give a word from any bit.
constexpr Pile piles_per_word = 56;

/// Sets bit i for each cell i above `count`, for whole bytes of bits.
struct MarkAbove {
  template <std::size_t Bytes>
  [[gnu::always_inline]] static void run(const std::uint8_t* cells, std::size_t bytes,
                                         std::uint8_t count, std::uint8_t* bits) {
    using Words = Vector<std::uint64_t, Bytes>;
    std::size_t at = 0;
    for (; at + Bytes / 8 <= bytes; at += Bytes / 8) {
      Vector<std::uint8_t, Bytes> lanes;
      load(lanes, cells + 8 * at);
      Words marks = reinterpret_cast<Words>(lanes > count) & 0x8040201008040201;
      marks |= marks >> 32;
      marks |= marks >> 16;
      marks |= marks >> 8;
      for (std::size_t word = 0; word < Bytes / 8; ++word) {
        bits[at + word] = static_cast<std::uint8_t>(marks[word]);
      }
    }
    for (at *= 8; at < 8 * bytes; ++at) {
      bits[at / 8] |= static_cast<std::uint8_t>((cells[at] > count ? 1 : 0) << at % 8);
    }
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

ThresholdSieve::ThresholdSieve(Workshop& shop, Pile size, Meter& meter)
    : game_(shop.game), size_(size), rests_(game_.players()) {
  assert(std::has_single_bit(size) && size >= 1 << 10);
  for (std::size_t mover = 0; mover < game_.players(); ++mover) survey(shop, mover, meter);
}

void ThresholdSieve::survey(Workshop& shop, std::size_t mover, Meter& meter) {
  const Game turned = game_.starting_with(mover);
  Chooser chooser(turned, shop.limits, shop.budget);
  Rests& rests = rests_[mover];
  rests.first_above.fill(size_);
  for (std::size_t index = 0; index < counts_kept; ++index) {
    rests.bitsets.emplace_back(&shop.budget);
  }

  // A bitset that marks most rests is of no use, so they start just below a typical count.
  std::vector<Count> sample;
  for (Pile step = 1; step <= 15; ++step) {
    sample.push_back(
        chooser.fewest({size_ / 2 + scramble(step) % (size_ / 2)}, meter).value_or(255));
  }
  std::sort(sample.begin(), sample.end());
  rests.lowest = std::min<Count>(sample[7] - 1, 254 - counts_kept);

  if (!shop.powers) chooser.add_credit(size_ * tuning::steps_per_search);
  answer_range(chooser, 0, size_ - 1, meter, [&](const Block& block) {
    as_bytes(block,
             [&](Pile first, std::span<const std::uint8_t> cells) { mark(rests, first, cells); });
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
    bits.resize(size_ / 8 + 16);
    run_widest<MarkAbove>(cells.data() + head, bytes, count, &bits[(first + head) / 8]);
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

std::optional<std::vector<Pile>> ThresholdSieve::candidates(Pile first, Pile last, Count moves,
                                                            std::size_t most, Survivors& survivors,
                                                            Meter& meter) const {
  assert(first >= size_ && last - first < block_size());
  const std::size_t all = (last - first) / piles_per_word + 1;
  survivors.words.resize(all);
  survivors.offsets.resize(all);
  std::uint64_t* const words = survivors.words.data();
  std::uint32_t* const offsets = survivors.offsets.data();
  std::size_t alive = all;
  bool is_untouched = true;
  const auto keep_marked = [&](const std::uint8_t* bits, Pile rest) {
    std::size_t kept = 0;
    const auto keep = [&](std::uint32_t offset, std::uint64_t word) {
      std::uint64_t marks = 0;
      load(marks, bits + rest / 8 + offset);
      words[kept] = word & marks >> rest % 8;
      offsets[kept] = offset;
      kept += words[kept] != 0 ? 1 : 0;
    };
    if (std::exchange(is_untouched, false)) {
      for (std::uint32_t at = 0; at < all; ++at) keep(7 * at, max_u64 >> 8);
    } else {
      for (std::size_t at = 0; at < alive; ++at) keep(offsets[at], words[at]);
    }
    meter.tick(std::exchange(alive, kept) / 2);
  };

  Totals totals(game_, meter);
  const Steps give_up_at = meter.steps() + tuning::sieve_steps_per_word * all;
  for (Count made = 1; made <= moves && alive > 0 && meter.steps() < give_up_at; ++made) {
    const Rests& rests = rests_[made % game_.players()];
    const Count count = moves - made;
    if (count < rests.lowest) continue;
    const Pile easy_below = count < rests.first_above.size() ? rests.first_above[count] : 0;
    const auto& bits = rests.bitsets[std::min<Count>(count - rests.lowest, counts_kept - 1)];
    meter.within(give_up_at - meter.steps(), [&] {
      totals.list(made, last - (size_ - 1), first, [&](Pile total) {
        if (last - total < easy_below || bits.empty()) {
          alive = 0;
        } else {
          keep_marked(bits.data(), first - total);
        }
        return alive > 0;
      });
    });
  }

  std::vector<Pile> piles;
  if (alive > 0 && is_untouched) return std::nullopt;
  for (std::size_t at = 0; at < alive; ++at) {
    for (std::uint64_t word = words[at]; word != 0; word &= word - 1) {
      const Pile offset = Pile{offsets[at]} * 8 + static_cast<Pile>(std::countr_zero(word));
      if (offset <= last - first) piles.push_back(first + offset);
    }
    if (piles.size() > most) return std::nullopt;
  }
  return piles;
}

}  // namespace stones::detail
