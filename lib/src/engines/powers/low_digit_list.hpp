#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engines/powers/ternary.hpp"

namespace stones::detail {

/// Finds every split of a pile into X + Y that has at most four digits below the cut, counting
/// the bits of X below 2^32 and the ternary digits of Y below 3^21. Those digits x and y fix the
/// rest: Y = H * 3^21 + y, where H * 3^21 = pile - x - y (mod 2^32), and H is below 2^32.
/// Cost: a part of the 346852 ways to place the digits, in proportion to the pile.
class LowDigitList {
 public:
  static constexpr unsigned cut_bits = 32;
  static constexpr std::size_t cut_trits = 21;
  static constexpr unsigned most_digits = 4;

  LowDigitList();

  /// Each such Y whose split has no more digits than `quota` has moves.
  [[nodiscard]] std::vector<Pile> totals(Pile pile, TwoThreeQuota quota) const;

 private:
  struct Scan;

  struct Digits {
    std::uint32_t scaled;  // Their total, divided by 3^21 modulo 2^32.
    std::uint32_t sum;     // Their digit sum, if they are Y's.
    Pile y;                // Their total, if they are Y's.
  };

  /// Each of the few goes with each of the many, which ascend by `scaled`. One side is X's.
  struct Pairing {
    std::vector<Digits> few;
    std::vector<Digits> many;
  };

  std::array<Pairing, most_digits + 1> pairings_;  // By the digit sum of y.
};

}  // namespace stones::detail
