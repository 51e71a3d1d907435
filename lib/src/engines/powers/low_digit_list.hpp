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

  /// Each such Y whose split has no more digits than `quota` has moves, and maybe some other Y that
  /// has none more.
  [[nodiscard]] std::vector<Pile> totals(Pile pile, TwoThreeQuota quota) const;

 private:
  /// Low digits of X or of Y. With s their total divided by 3^21 modulo 2^32, they lower H by s.
  struct Digits {
    std::uint32_t scaled;  // That s.
    Pile gain;             // What they add to X: s * 3^21, less their total if they are Y's.
  };

  /// Each of the few goes with each of the many. One side is X's. The many are in buckets by the
  /// leading bits of `scaled`, and only their gains are kept.
  struct Pairing {
    std::vector<Digits> few;
    std::vector<Pile> gains;
    std::vector<std::uint32_t> bucket_starts;

    void sort_in(const std::vector<Digits>& many);
    [[nodiscard]] std::size_t bucket_of(std::uint32_t scaled) const {
      return Pile{scaled} * (bucket_starts.size() - 1) >> 32;
    }
  };

  std::array<Pairing, most_digits + 1> pairings_;  // By the digit sum of y.
};

}  // namespace stones::detail
