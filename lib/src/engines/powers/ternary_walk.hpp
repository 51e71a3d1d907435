#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>

#include "engines/powers/bit_filter.hpp"
#include "engines/powers/ternary.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Splits a pile into X + Y by choosing the ternary digits of Y from the top. The digits still
/// open confine X to an interval, and a branch ends when every number in it has too many bits.
/// Nodes advance in batches, one digit at a time, and are sorted by the digit sum that they have
/// used, so the inner loop is the same for many at once and has no branch to mispredict.
/// Cost: about 1 ns a node; the nodes peak near two fifths of the way down.
class TernaryWalk {
 public:
  /// A longer quota of powers of 3 is not served.
  static constexpr std::size_t most_digits = 23;

  /// Calls accept(Y) for splits whose digits fit `quota`, until it returns true; returns whether
  /// it did. It may miss those that have fewer than `reserved` digits below LowDigitList's cut.
  bool finds(Pile pile, TwoThreeQuota quota, unsigned reserved, Meter& meter,
             const std::function<bool(Pile)>& accept);

 private:
  static constexpr std::size_t batch = 320;

  /// What the choices so far leave of the pile, by the digit sum that they have used.
  struct Nodes {
    std::array<std::size_t, most_digits + 1> counts;
    std::array<Pile*, most_digits + 3> rests;  // Into `cells`.
    std::array<Pile, (3 * batch + filter_overrun) * (most_digits + 3)> cells;
  };

  [[nodiscard]] BitTest test_for(std::size_t digit, std::size_t left) const;

  /// Chooses the digits below `open`, for nodes_[open].
  bool descend(std::size_t open, Meter& meter);

  Pile pile_ = 0;
  TwoThreeQuota quota_{};
  unsigned reserved_ = 0;
  const std::function<bool(Pile)>* accept_ = nullptr;
  std::unique_ptr<Nodes[]> nodes_;
};

}  // namespace stones::detail
