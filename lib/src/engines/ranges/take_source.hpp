#pragma once

#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "engines/ranges/residue_set.hpp"
#include "numbers/prime_sieve.hpp"
#include "runtime/meter.hpp"
#include "stones/move_set.hpp"

namespace stones::detail {

/// One player's takes up to a limit, for any interval at once: as bits, or as a list. Polynomials
/// and single takes are held in a list; progressions and primes are worked out on demand.
class TakeSource {
 public:
  TakeSource(const MoveSet& set, Pile limit, std::pmr::memory_resource* memory, Meter& meter);

  /// How many takes up to `limit` would be held in the list.
  static double estimate_listed(const MoveSet& set, Pile limit);

  /// With no takes up to the limit, they are 2^64-1 and 0.
  [[nodiscard]] Pile smallest() const { return smallest_; }
  [[nodiscard]] Pile largest() const { return largest_; }

  /// Whether listed() has them all.
  [[nodiscard]] bool is_listed() const { return runs_.empty() && !primes_; }
  [[nodiscard]] std::span<const Pile> listed() const { return listed_; }

  /// Whether the takes are the primes up to the largest, and no others.
  [[nodiscard]] bool is_of_primes() const {
    return primes_ && runs_.empty() && listed_.size() == 1 && listed_[0] == 2;
  }

  /// If it has the primes, those of them that divide a modulus of ResidueSet.
  [[nodiscard]] std::span<const Pile> small_primes() const;

  [[nodiscard]] ResidueSet residues(bool with_small_primes) const;

  /// Sets bit i where first + i is a take, for i below `size`.
  void mark(Pile first, std::size_t size, std::uint64_t* bits) const;

  /// The takes from `first` to `last`, ascending. The result may point into `buffer`.
  std::span<const Pile> list(Pile first, Pile last, std::pmr::vector<Pile>& buffer) const;

 private:
  struct Run {
    Pile low;
    Pile high;
    Pile step;
  };

  std::pmr::vector<Pile> listed_;  // Ascending.
  Pile largest_;
  Pile smallest_;
  std::vector<Run> runs_;
  std::optional<PrimeSieve> primes_;
};

}  // namespace stones::detail
