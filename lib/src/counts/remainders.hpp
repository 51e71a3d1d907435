#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "counts/count_method.hpp"
#include "numbers/series.hpp"

namespace stones::detail {

/// Finds counts by calculating with series modulo a few numbers, each on a thread of its own.
///
/// The calculation may divide the n-th term of a recurrence by n. If the modulus that was asked for
/// has a prime p up to the largest such n, it works modulo a multiple, with as many more factors p
/// as any n has. Division then leaves a choice, and any will do: the terms that come out are those
/// of the true series times one whose later terms are all multiples of the modulus that was asked
/// for. Source: Lairez and Vaccon, "On p-adic differential equations with separation of variables"
/// (2016).
class Remainders {
 public:
  struct Needs {
    std::size_t size;       ///< Of the largest transform.
    double terms;           ///< The most products that make one coefficient.
    Count largest_divisor;  ///< Below 2^28.
  };

  /// The cheaper of working with the modulus that was asked for and finding the whole counts.
  /// No count has more than most_bits(). Nothing if too few primes suit the size.
  static std::optional<Remainders> plan(const Needs& needs, std::optional<Count> modulus,
                                        const std::function<double()>& most_bits);

  /// How many transforms one in the calculation stands for, in all and at once.
  [[nodiscard]] double transforms() const { return transforms_; }
  [[nodiscard]] double widest_ring() const { return widest_ring_; }

  /// calculate(ring) gives one number for each pile of the task.
  [[nodiscard]] CountCells count(const CountTask& task,
                                 const std::function<Series(const SeriesRing&)>& calculate) const;

 private:
  /// They are coprime.
  struct Modulus {
    Count kept;
    Count working;
  };

  explicit Remainders(const Needs& needs) : needs_(needs) {}

  static std::optional<Remainders> by_factors(const Needs& needs, Count modulus);
  static std::optional<Remainders> by_primes(const Needs& needs, double bits);
  bool add(Modulus modulus);

  /// What the digits before number `end` are worth, last first.
  [[nodiscard]] std::vector<Count> worth_of_digits(std::size_t end, Modular field) const;

  Needs needs_;
  std::vector<Modulus> moduli_;
  double transforms_ = 0;
  double widest_ring_ = 0;
};

/// Divides by the numbers from 1 to the largest divisor, in a ring of Remainders.
class Divider {
 public:
  Divider(const SeriesRing& ring, Count largest_divisor);

  [[nodiscard]] Count divide(Count sum, Count divisor) const {
    return field_.times(shared_.empty() ? sum : sum / shared_[divisor], inverses_[divisor]);
  }

 private:
  Modular field_;
  Series shared_;    // What each divisor shares with the modulus; empty if all share nothing.
  Series inverses_;  // Of the rest of each.
};

}  // namespace stones::detail
