#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "stones/types.hpp"

namespace stones::detail {

/// A named sequence of takes. Everything that differs from one kind to the next is behind this.
struct Family {
  enum class Kind { geometric, fibonacci, factorials, polynomial, triangular, primes };

  Kind kind;
  std::uint64_t parameter = 0;  ///< The base of scale * B^k, or the exponent of k^E.
  std::uint64_t scale = 1;

  /// Whether it has under a hundred members below 2^64, so that sets just list them.
  [[nodiscard]] bool is_sparse() const;

  /// The members of a sparse family, in order of their index.
  [[nodiscard]] std::vector<Pile> members() const;

  /// The largest member of a dense family that is at most `limit`, or 0.
  [[nodiscard]] Pile largest_up_to(Pile limit) const;

  /// About how many members of a dense family are at most `limit`; never far too few.
  [[nodiscard]] double estimate_count(Pile limit) const;

  /// Which member `take` is, or "".
  [[nodiscard]] std::string describe(Pile take) const;

  friend bool operator==(const Family&, const Family&) = default;
};

}  // namespace stones::detail
