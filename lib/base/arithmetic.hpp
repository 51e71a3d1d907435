#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

namespace stones::detail {

/// Holds any product of two 64-bit numbers, and sums of products whose factors on one side add up
/// to less than 2^64.
using Wide = __uint128_t;

using Signed = __int128_t;

constexpr Signed size_of(Signed number) { return number < 0 ? -number : number; }

/// Never negative, and 0 only if both are.
constexpr Signed common_divisor(Signed a, Signed b) {
  while (b != 0) a = std::exchange(b, a % b);
  return size_of(a);
}

inline constexpr std::uint64_t max_u64 = std::numeric_limits<std::uint64_t>::max();

constexpr std::uint64_t clamp_to_u64(Wide value) {
  return value > max_u64 ? max_u64 : static_cast<std::uint64_t>(value);
}

constexpr std::uint64_t subtract_to_zero(std::uint64_t value, std::uint64_t less) {
  return value > less ? value - less : 0;
}

template <class Number>
constexpr Number divide_up(Number value, Number divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

/// The last of `length` numbers from `first`, or `last` if that comes sooner. Never wraps.
constexpr std::uint64_t last_within(std::uint64_t first, std::uint64_t length, std::uint64_t last) {
  return last - first < length ? last : first + (length - 1);
}

/// The largest x in low..high for which holds(x), given that it holds at `low` and that once it
/// fails it fails for good.
template <class Predicate>
std::uint64_t last_where(std::uint64_t low, std::uint64_t high, const Predicate& holds) {
  while (low < high) {
    const std::uint64_t middle = high - (high - low) / 2;
    if (holds(middle)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

/// As last_where(), but in a time that follows the distance of the result from `guess`.
template <class Predicate>
std::uint64_t last_where_near(std::uint64_t guess, std::uint64_t low, std::uint64_t high,
                              const Predicate& holds) {
  std::uint64_t gap = 1;
  for (; guess > low && !holds(guess); gap = clamp_to_u64(Wide{gap} * 2)) {
    high = guess - 1;
    guess -= std::min(gap, guess - low);
  }
  // After going down, the result lies within the last gap, so going up again gains nothing.
  for (const bool went_down = gap > 1; !went_down && gap <= high - guess;
       gap = clamp_to_u64(Wide{gap} * 2)) {
    if (!holds(guess + gap)) return last_where(guess, guess + gap - 1, holds);
    guess += gap;
  }
  return last_where(guess, high, holds);
}

/// Calls use(copies) for 1, 2, 4, ... and a rest, which add up to `count`. Some of these pieces add
/// up to each smaller number too.
template <class Use>
void for_each_binary_piece(std::uint64_t count, const Use& use) {
  for (std::uint64_t copies = 1; count > 0; count -= copies, copies = std::min(2 * copies, count)) {
    use(copies);
  }
}

/// Calls visit(i) for each bit i that is set, which is bit i % 64 of word i / 64.
template <class Visit>
void for_each_bit(std::span<const std::uint64_t> words, const Visit& visit) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    for (std::uint64_t word = words[at]; word != 0; word &= word - 1) {
      visit(64 * at + static_cast<std::size_t>(std::countr_zero(word)));
    }
  }
}

/// Spreads a key over the high bits of the result.
constexpr std::uint64_t scramble(std::uint64_t key) {
  key *= 0x9E3779B97F4A7C15;
  return (key ^ (key >> 32)) * 0xD6E8FEB86659FD93;
}

}  // namespace stones::detail
