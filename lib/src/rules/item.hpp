#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "rules/terms.hpp"

// One question stands for all that a lone player asks: the least weight of a bag with some total.
namespace stones::detail {

/// Sums and products stop at this size, which stands for any larger one.
inline constexpr Signed boundless = Signed{1} << 124;

constexpr Signed bounded(Signed number) { return std::clamp(number, -boundless, boundless); }

constexpr Signed bounded_product(Signed a, Signed b) {
  Signed product = 0;
  if (!__builtin_mul_overflow(a, b, &product)) return bounded(product);
  return (a < 0) == (b < 0) ? boundless : -boundless;
}

/// A take, and what each use of it adds to a bag's weight. Both may be 0 or negative.
struct Item {
  Signed take;
  Signed weight;
  Count supply = unlimited;

  friend bool operator==(const Item&, const Item&) = default;
};

/// Which bags will do.
struct Goal {
  static Goal exactly(Signed total) { return {total, total}; }

  Signed low = 0;  ///< Their totals, inclusive.
  Signed high = 0;
  bool prefers_high = false;  ///< Which end wins among equal weights.
  std::optional<Count> moves{};

  /// If it is set, no bag is lighter, and a heavier one is of no use.
  std::optional<Signed> weight{};

  /// Whether the end that is not preferred may be ignored, since no better bag lies beyond it.
  bool is_open = false;

  /// Otherwise the total of any lightest bag will do.
  bool needs_nearest = true;

  [[nodiscard]] Signed preferred() const { return prefers_high ? high : low; }

  friend bool operator==(const Goal&, const Goal&) = default;
};

/// The lightest bag for a goal.
struct Best {
  Signed total;
  Signed weight;

  friend bool operator==(const Best&, const Best&) = default;
};

inline void keep_better(std::optional<Best>& best, Best other, const Goal& goal) {
  if (!best || other.weight < best->weight ||
      (other.weight == best->weight && (other.total > best->total) == goal.prefers_high)) {
    best = other;
  }
}

/// The size of what all takes of one sign add up to; boundless if one is unlimited.
inline Signed capacity(std::span<const Item> items, int sign) {
  Signed sum = 0;
  for (const Item& item : items) {
    if (item.take * sign <= 0) continue;
    if (item.supply == unlimited) return boundless;
    sum = bounded(sum + bounded_product(size_of(item.take), item.supply));
  }
  return sum;
}

}  // namespace stones::detail
