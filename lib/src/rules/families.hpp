#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/formula.hpp"
#include "stones/types.hpp"

namespace stones::detail {

/// A sequence of takes. A set copies its listed members. A dense family has too many to list, and
/// the functions after is_dense() are about those others. They give 0 for "none".
class Family {
 public:
  Family() = default;
  Family(const Family&) = delete;
  Family& operator=(const Family&) = delete;
  virtual ~Family() = default;

  /// Equal only for equal families, and the same for a name and its formula.
  [[nodiscard]] virtual std::string key() const { return in_words(); }

  /// Such as "a power of 2".
  [[nodiscard]] virtual std::string in_words() const = 0;

  /// It may leave out the members above `limit`.
  [[nodiscard]] virtual std::vector<Pile> listed(Pile limit) const = 0;

  /// Which member `take` is, or "".
  [[nodiscard]] virtual std::string describe(Pile take) const = 0;

  /// Whether it has infinitely many members, if those above 2^64-1 were allowed.
  [[nodiscard]] virtual bool is_endless() const { return true; }

  /// A number from which on every x has a member above it and at most 2x, if it knows one.
  [[nodiscard]] virtual std::optional<Pile> at_most_doubles_from() const { return std::nullopt; }

  [[nodiscard]] virtual bool is_dense() const { return false; }
  [[nodiscard]] virtual Pile largest_up_to(Pile /*limit*/) const { return 0; }
  [[nodiscard]] virtual Pile smallest_from(Pile /*low*/) const { return 0; }

  /// Appends those from `low` to `high`, ascending.
  virtual void append(Pile /*low*/, Pile /*high*/, std::pmr::vector<Pile>& /*takes*/) const {}

  /// About how many are at most `limit`; never far too few.
  [[nodiscard]] virtual double estimate_count(Pile /*limit*/) const { return 0; }

  /// A divisor of every difference.
  [[nodiscard]] virtual Pile step() const { return 1; }

  /// 1 for a progression, 2 for squares and the like, and 0 if it is no polynomial.
  [[nodiscard]] virtual std::size_t degree() const { return 0; }

  /// Whether the gap from one to the next never shrinks.
  [[nodiscard]] virtual bool has_rising_gaps() const { return false; }

  /// Whether the members are the odd primes, which a sieve lists faster than a test for each.
  [[nodiscard]] virtual bool is_odd_primes() const { return false; }

  /// The family of the members divided by `unit`, which divides them all; null if there is none.
  [[nodiscard]] virtual std::shared_ptr<const Family> divided_by(Pile /*unit*/) const { return {}; }

  /// The sizes of its formula's negative values, up to `limit`. Nothing else here counts them as
  /// members. Throws Formula::Fault if they are too many to list.
  [[nodiscard]] virtual std::vector<Pile> negative_sizes(Pile /*limit*/) const { return {}; }

  /// As largest_up_to(), but it may skip members that are in no sum of `turns` members which
  /// makes `total`. Adds its work to `steps`.
  [[nodiscard]] virtual Pile largest_in_sum(Pile limit, Pile /*total*/, Count /*turns*/,
                                            std::uint64_t& steps) const {
    steps += 10 * static_cast<std::uint64_t>(std::bit_width(limit));  // As for finding a prime.
    return largest_up_to(limit);
  }

  /// If the last `moves` moves need only make `total` modulo `modulus`, and must not pass it, then
  /// no member above this is needed for them.
  [[nodiscard]] virtual Pile enough_for_residue(Pile /*total*/, Pile /*modulus*/,
                                                Count /*moves*/) const {
    return ~Pile{0};
  }
};

using SharedFamily = std::shared_ptr<const Family>;

inline constexpr std::array family_names{"squares",   "cubes",      "triangular",
                                         "fibonacci", "factorials", "primes"};

/// The family of that name, in lower case, or null.
SharedFamily named_family(std::string_view name);

/// The members from `low` on.
SharedFamily family_from(const SharedFamily& family, Pile low);

/// So many listed members fit the smallest memory limit.
inline constexpr std::size_t most_members = 500'000;

// Each throws Formula::Fault if the formula makes no usable family.
SharedFamily product_family(const Formula& formula);
SharedFamily polynomial_family(const Formula& formula, std::string spelling,
                               std::string words = "");

}  // namespace stones::detail
