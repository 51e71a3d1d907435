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

  // By the digit sum d of y: each y, and each x with at most 4 - d bits as x / 3^21 (mod 2^32),
  // ascending.
  std::array<std::vector<Pile>, most_digits + 1> low_threes_;
  std::array<std::vector<std::uint32_t>, most_digits + 1> scaled_low_twos_;
};

}  // namespace stones::detail
