#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <numeric>
#include <span>

#include "stones/types.hpp"

namespace stones::detail {

/// The residues that some numbers may have. A layer can never fill the others: two odd primes miss
/// the odd numbers, and three squares a sixth of all. The moduli are 2^12, and 9 * 5 * 7.
class ResidueSet {
 public:
  static constexpr std::array<std::size_t, 2> moduli{4096, 315};

  void add(Pile number) {
    for (std::size_t index = 0; index < moduli.size(); ++index) {
      sets_[index].set(number % moduli[index]);
    }
  }

  /// Those of the primes above 7.
  void add_large_primes() {
    for (std::size_t index = 0; index < moduli.size(); ++index) {
      for (std::size_t residue = 0; residue < moduli[index]; ++residue) {
        if (std::gcd(residue, moduli[index]) == 1) sets_[index].set(residue);
      }
    }
  }

  [[nodiscard]] bool is_all() const {
    return sets_[0].count() == moduli[0] && sets_[1].count() == moduli[1];
  }

  /// The residues of the sums.
  friend ResidueSet operator+(const ResidueSet& one, const ResidueSet& other) {
    ResidueSet sums;
    for (std::size_t index = 0; index < moduli.size(); ++index) {
      const std::size_t modulus = moduli[index];
      const Bits all = ~Bits() >> (moduli[0] - modulus);
      // The larger set is shifted by the members of the smaller.
      const auto [shifts, from] =
          std::minmax(one.sets_[index], other.sets_[index],
                      [](const Bits& a, const Bits& b) { return a.count() < b.count(); });
      Bits& sum = sums.sets_[index];
      if (from == all && shifts.any()) {
        sum = all;
        continue;
      }
      const auto turned = [&, &from = from](std::size_t by) {
        return (from << by | from >> (modulus - by)) & all;
      };
      // Shifts that differ by a period of the set give the same sums.
      std::size_t period = modulus;
      while (period % 2 == 0 && turned(period / 2) == from) period /= 2;
      for (std::size_t shift = 0; shift < period && sum != all; ++shift) {
        std::size_t like = shift;
        while (like < modulus && !shifts[like]) like += period;
        if (like < modulus) sum |= turned(shift);
      }
    }
    return sums;
  }

  /// Clears bit i of `words` unless first + i has such residues. A period is a modulus of words.
  void keep_in(std::span<std::uint64_t> words, Pile first) const {
    for (std::size_t index = 0; index < moduli.size(); ++index) {
      const std::size_t modulus = moduli[index];
      if (sets_[index].count() == modulus) continue;
      std::array<std::uint64_t, 315> period{};
      const std::size_t size = modulus / std::gcd<std::size_t>(modulus, 64);
      for (std::size_t bit = 0, residue = first % modulus; bit < 64 * size; ++bit) {
        period[bit / 64] |= std::uint64_t{sets_[index][residue]} << bit % 64;
        if (++residue == modulus) residue = 0;
      }
      for (std::size_t done = 0; done < words.size(); done += size) {
        const std::span some = words.subspan(done, std::min(size, words.size() - done));
        for (std::size_t at = 0; at < some.size(); ++at) some[at] &= period[at];
      }
    }
  }

 private:
  using Bits = std::bitset<moduli[0]>;

  std::array<Bits, moduli.size()> sets_;
};

}  // namespace stones::detail
