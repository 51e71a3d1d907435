#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "arithmetic.hpp"
#include "runtime/cpu.hpp"

// Bitsets over a block of piles. Bit i is bit i % 64 of word i / 64.
namespace stones::detail {

/// Looking one pile up costs as much as shifting so many.
inline constexpr std::size_t piles_per_lookup = 1024;

static_assert(std::endian::native == std::endian::little, "bitsets are shifted by whole bytes");

/// Its size is a whole number of tiles, and the bits past the block's last pile are 0.
using BlockBits = std::pmr::vector<std::uint64_t>;

inline constexpr std::size_t tile_bytes = 2048;

/// How far ClearShifted reads past the bits that it needs.
inline constexpr std::size_t overread_bytes = tile_bytes + 256;

inline std::size_t words_for(std::size_t piles) {
  return (piles + 8 * tile_bytes - 1) / (8 * tile_bytes) * (tile_bytes / 8);
}

inline void set_all(BlockBits& bits, std::size_t piles) {
  bits.assign(words_for(piles), 0);
  std::fill_n(bits.begin(), piles / 64, ~std::uint64_t{0});
  if (piles % 64 != 0) bits[piles / 64] = (std::uint64_t{1} << piles % 64) - 1;
}

inline void set_bit(std::uint64_t* bits, std::size_t at) {
  bits[at / 64] |= std::uint64_t{1} << at % 64;
}

/// Clears the bits from `first` up to but without `end`.
inline void clear_bits(std::span<std::uint64_t> bits, std::size_t first, std::size_t end) {
  for (std::size_t at = first; at < end; at = (at | 63) + 1) {
    const std::size_t count = std::min(end, (at | 63) + 1) - at;
    bits[at / 64] &= ~(~std::uint64_t{0} >> (64 - count) << at % 64);
  }
}

/// Sets the bits first, first + step, ... up to `last`.
inline void set_every(std::uint64_t* bits, std::size_t first, std::size_t last,
                      std::uint64_t step) {
  std::uint64_t pattern = 0;  // Those that one word holds, from its bit 0.
  for (std::uint64_t at = 0; at < 64; at += step) pattern |= std::uint64_t{1} << at;
  for (std::size_t at = first;;) {
    const std::size_t end = std::min(at | 63, last);
    const std::uint64_t marks = pattern << at % 64 & ~std::uint64_t{0} >> (63 - end % 64);
    bits[at / 64] |= marks;
    at = (at | 63) - static_cast<std::size_t>(std::countl_zero(marks));  // The last that it set.
    if (last - at < step) return;
    at += step;
  }
}

inline const std::uint8_t* bytes_of(const std::uint64_t* words) {
  return reinterpret_cast<const std::uint8_t*>(words);
}

struct CountBits {
  static constexpr bool gains_by_avx512 = true;

  template <std::size_t>
  [[gnu::always_inline]] static std::size_t run(std::span<const std::uint64_t> words) {
    std::size_t count = 0;
    for (const std::uint64_t word : words) count += static_cast<std::size_t>(std::popcount(word));
    return count;
  }
};

inline std::size_t count_bits(std::span<const std::uint64_t> words) {
  return run_widest<CountBits>(words);
}

/// Clears bit i of `open` where bit start + i of `source` is set, for any of the `starts`. Those
/// that agree modulo 8 are merged by plain loads, and then shifted once. Tiles that are clear are
/// skipped.
struct ClearShifted {
  static constexpr bool gains_by_avx512 = true;
  static constexpr std::size_t most_starts = 64;

  template <std::size_t Bytes>
  [[gnu::always_inline]] static void run(std::span<std::uint64_t> open, const std::uint8_t* source,
                                         std::span<const std::int64_t> starts) {
    using Words = Vector<std::uint64_t, Bytes>;
    std::array<std::array<const std::uint8_t*, most_starts>, 8> groups;
    std::array<std::size_t, 8> sizes{};
    for (const std::int64_t start : starts) {
      const auto bits = static_cast<std::size_t>(start & 7);
      groups[bits][sizes[bits]++] = source + (start >> 3);
    }
    alignas(64) std::array<std::uint8_t, tile_bytes + Bytes> merged;
    for (std::size_t tile = 0; tile < 8 * open.size(); tile += tile_bytes) {
      std::uint64_t* const own = open.data() + tile / 8;
      if (std::all_of(own, own + tile_bytes / 8, [](std::uint64_t word) { return word == 0; })) {
        continue;
      }
      for (unsigned bits = 0; bits < 8; ++bits) {
        if (sizes[bits] == 0) continue;
        const std::span group(groups[bits].data(), sizes[bits]);
        for (std::size_t at = 0; at < tile_bytes; at += 8 * Bytes) {
          merge<Words, 8>(&merged[at], group, tile + at);
        }
        merge<Words, 1>(&merged[tile_bytes], group, tile + tile_bytes);
        for (std::size_t at = 0; at < tile_bytes; at += Bytes) {
          Words low;
          Words high;  // One byte on, so it has the bits that the shift brings into each word.
          Words words;
          load(low, &merged[at]);
          load(high, &merged[at + 1]);
          load(words, own + at / 8);
          store(own + at / 8, words & ~(low >> bits | high << (8 - bits)));
        }
      }
    }
  }

  template <class Words, std::size_t Parts>
  [[gnu::always_inline]] static void merge(std::uint8_t* into,
                                           std::span<const std::uint8_t* const> group,
                                           std::size_t offset) {
    std::array<Words, Parts> sum{};
    for (const std::uint8_t* const from : group) {
#pragma GCC unroll 8
      for (std::size_t part = 0; part < Parts; ++part) {
        Words words;
        load(words, from + offset + part * sizeof words);
        sum[part] |= words;
      }
    }
#pragma GCC unroll 8
    for (std::size_t part = 0; part < Parts; ++part) store(into + part * sizeof(Words), sum[part]);
  }
};

inline void clear_shifted(BlockBits& open, const std::uint8_t* source,
                          std::span<const std::int64_t> starts) {
  run_widest<ClearShifted>(std::span<std::uint64_t>(open), source, starts);
}

}  // namespace stones::detail
