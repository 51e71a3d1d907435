#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "stones/types.hpp"
#include "support/cpu.hpp"

namespace stones::detail {

/// Bitsets are processed this many bytes at a time. Bit i is bit i % 8 of byte i / 8.
inline constexpr std::size_t spread_stride = 128;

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

/// into = (base, unless null) | from << take, over all takes. Zeros must precede `from` for one
/// byte more than the longest shift.
struct Spread {
  template <std::size_t Bytes>
  [[gnu::always_inline]] static void run(std::uint8_t* into, const std::uint8_t* base,
                                         const std::uint8_t* from, std::size_t size,
                                         const Shifts& shifts) {
    using Words = Vector<std::uint64_t, Bytes>;
    using Registers = std::array<Words, 4>;
    for (std::size_t at = 0; at < size; at += sizeof(Registers)) {
      Registers sum{};
      if (base != nullptr) merge(sum, base + at);
      for (const Shifts::Group& group : shifts.groups) {
        if (group.bits == 0) {
          for (const std::size_t bytes : group.bytes) merge(sum, from + at - bytes);
          continue;
        }
        // The load one byte earlier supplies the bits that enter each word from below.
        Registers high{};
        Registers low{};
        for (const std::size_t bytes : group.bytes) {
          merge(high, from + at - bytes);
          merge(low, from + at - bytes - 1);
        }
#pragma GCC unroll 4
        for (std::size_t part = 0; part < sum.size(); ++part) {
          sum[part] |= high[part] << group.bits | low[part] >> (8 - group.bits);
        }
      }
#pragma GCC unroll 4
      for (std::size_t part = 0; part < sum.size(); ++part) {
        store(into + at + part * Bytes, sum[part]);
      }
    }
  }

  template <class Words>
  [[gnu::always_inline]] static void merge(std::array<Words, 4>& sum, const std::uint8_t* from) {
#pragma GCC unroll 4
    for (std::size_t part = 0; part < sum.size(); ++part) {
      Words words;
      load(words, from + part * sizeof words);
      sum[part] |= words;
    }
  }
};

}  // namespace stones::detail
