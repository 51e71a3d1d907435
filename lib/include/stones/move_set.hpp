#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stones/types.hpp"

namespace stones {

namespace detail {
struct Terms;
}

/// The amounts that one player may take. Immutable, cheap to copy and safe to share between
/// threads. Ranges and families stay symbolic; below, t is the number of terms in the set.
class MoveSet {
 public:
  /// Returns the numbers that the term `@name` stands for.
  using ListReader = std::function<std::vector<Pile>(const std::string& name)>;

  /// 1, base, base^2, ... Throws InputError unless base >= 2. Cost: constant.
  [[nodiscard]] static MoveSet powers_of(Pile base);

  /// The given amounts, in any order. Throws InputError if there is none, or one is 0.
  /// Cost: O(t log t).
  [[nodiscard]] static MoveSet of(const std::vector<Pile>& takes);

  /// Reads a comma-separated union of `25`, `1..3`, `2^k`, `25*100^k`, `k^3`, `squares`, `cubes`,
  /// `triangular`, `fibonacci`, `factorials`, `primes` and, given `read_list`, `@name`.
  /// Throws InputError for other text. Cost: O(t log t).
  [[nodiscard]] static MoveSet parse(std::string_view text, const ListReader& read_list = {});

  /// Whether `take` is in the set. Cost: as largest_up_to().
  [[nodiscard]] bool contains(Pile take) const;

  /// The largest take that is at most `limit`, if any.
  /// Cost: O(log t), and for each family one root or the primality tests down to a prime.
  [[nodiscard]] std::optional<Pile> largest_up_to(Pile limit) const;

  /// Which member of a family `take` is: "2^5", "25*100^2", "7^2", "T(4)", "F(9)" or "5!".
  /// Empty if no such family of the set holds it. Cost: linear in the number of families.
  [[nodiscard]] std::string describe(Pile take) const;

 private:
  friend class Game;
  friend struct detail::Terms;

  explicit MoveSet(detail::Terms terms);

  std::shared_ptr<const detail::Terms> terms_;
  Pile max_take_ = ~Pile{0};
};

}  // namespace stones
