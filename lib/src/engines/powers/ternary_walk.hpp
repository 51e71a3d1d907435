#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "engines/powers/ternary.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Splits a pile into X + Y by choosing the ternary digits of Y from the top. The digits still
/// open confine X to an interval, and a branch ends when every number in it has too many bits.
/// Nodes advance in batches, one digit at a time, so the inner loop has no branch to mispredict.
/// Cost: about 3 ns a node; the nodes peak near two fifths of the way down.
class TernaryWalk {
 public:
  /// Whether exactly `quota` empties `pile`. It may miss the plays that have fewer than `reserved`
  /// digits below the cut of LowDigitList.
  bool finds(Pile pile, TwoThreeQuota quota, unsigned reserved, Meter& meter);

 private:
  static constexpr std::size_t batch = 128;
  static constexpr std::size_t most_digits = 2 * ternary_digits;

  /// Partial choices: what each leaves of the pile, and the digit sum that Y may still use.
  struct Nodes {
    std::array<Pile, 3 * batch> rests;
    std::array<std::uint8_t, 3 * batch> lefts;
  };
  struct Expand;

  /// Chooses the digits below `open`, for the first `count` of nodes_[open].
  bool descend(std::size_t open, std::size_t count, Meter& meter);

  Pile pile_ = 0;
  TwoThreeQuota quota_{};
  unsigned reserved_ = 0;
  std::unique_ptr<Nodes[]> nodes_{new Nodes[ternary_digits + 1]};
};

}  // namespace stones::detail
