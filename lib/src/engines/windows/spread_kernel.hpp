#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/cpu.hpp"
#include "stones/types.hpp"

namespace stones::detail {

/// Bitsets are processed this many bytes at a time. Bit i is bit i % 8 of byte i / 8.
inline constexpr std::size_t spread_stride = 256;

/// Takes as shifts of a bitset: whole bytes, grouped by the bits that remain.
struct Shifts {
  struct Group {
    unsigned bits;
    std::vector<std::size_t> bytes;
  };
  std::vector<Group> groups;

  void add(Pile take) {
    const auto bits = static_cast<unsigned>(take % 8);
    for (Group& group : groups) {
      if (group.bits == bits) return group.bytes.push_back(take / 8);
    }
    groups.push_back({bits, {take / 8}});
  }
};

/// into = (base, unless null) | from << take, over all takes. Zeros must precede `from` for as
/// many bytes as the longest shift.
struct Spread {
  static constexpr std::size_t parts = 4;
  static constexpr bool gains_by_avx512 = true;

  template <std::size_t Bytes>
  [[gnu::always_inline]] static void run(std::uint8_t* into, const std::uint8_t* base,
                                         const std::uint8_t* from, std::size_t size,
                                         const Shifts& shifts) {
    using Words = Vector<std::uint64_t, Bytes>;
    std::array<Words, 8> last_of_group{};
    for (std::size_t at = 0; at < size; at += parts * Bytes) {
      std::array<Words, parts> sum{};
      if (base != nullptr) merge(sum, base + at);
      for (const Shifts::Group& group : shifts.groups) {
        const unsigned bits = group.bits;
        if (bits == 0) {
          for (const std::size_t bytes : group.bytes) merge(sum, from + at - bytes);
          continue;
        }
        std::array<Words, parts> words{};
        for (const std::size_t bytes : group.bytes) merge(words, from + at - bytes);
        Words previous = last_of_group[bits];
#pragma GCC unroll 4
        for (std::size_t part = 0; part < parts; ++part) {
          Words below;  // Each word's lower neighbour, whose top bits move into it.
          if constexpr (Bytes == 16) {
            shuffle<1, 2>(below, previous, words[part]);
          } else if constexpr (Bytes == 64) {
            shuffle<7, 8, 9, 10, 11, 12, 13, 14>(below, previous, words[part]);
          } else {
            shuffle<3, 4, 5, 6>(below, previous, words[part]);
          }
          sum[part] |= words[part] << bits | below >> (64 - bits);
          previous = words[part];
        }
        last_of_group[bits] = previous;
      }
#pragma GCC unroll 4
      for (std::size_t part = 0; part < parts; ++part) store(into + at + part * Bytes, sum[part]);
    }
  }

  template <class Words>
  [[gnu::always_inline]] static void merge(std::array<Words, parts>& sum,
                                           const std::uint8_t* from) {
#pragma GCC unroll 4
    for (std::size_t part = 0; part < parts; ++part) {
      Words words;
      load(words, from + part * sizeof words);
      sum[part] |= words;
    }
  }
};

}  // namespace stones::detail
