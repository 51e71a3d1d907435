#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stones/play.hpp"
#include "stones/types.hpp"
#include "stones/visitor.hpp"

namespace stones {

namespace detail {
struct Terms;
}

/// A take that may be negative, and may have a price and a name.
struct Part {
  Amount take = 0;
  Count supply = ~Count{0};  ///< 2^64-1 is unlimited.
  std::optional<Count> cost{};
  std::string label{};
};

/// The amounts that one player may take. Immutable, cheap to copy and safe to share between
/// threads. Ranges and families stay symbolic; below, t is the number of terms in the set.
class MoveSet {
 public:
  /// What parse() needs besides the text. All of it is optional.
  struct Notation {
    /// How often each take may be made, where its term does not say; unlimited if not set.
    std::optional<Count> supply{};

    /// Calls `add` for each part that `@name` stands for. `supply` is for those that have none of
    /// their own.
    std::function<void(const std::string& name, Count supply, const Visitor<Part>& add)>
        read_list{};

    /// Told how many takes of a formula have been spelled out, since they cost memory as a list's
    /// do. It is called after each formula, and may throw.
    std::function<void(std::size_t takes)> on_listed{};

    /// The set has no larger take, so a formula's larger members are never spelled out.
    std::optional<Pile> max_take{};

    /// Reads each listed amount, in place of a whole number with its sign.
    std::function<Amount(std::string_view)> read_amount{};

    /// Whether amounts are counted in a finer unit than is written. Refuses ranges and families.
    bool has_decimals = false;

    /// The set has no smaller take. 1 leaves out 0 and the negative ones.
    std::optional<Amount> min_take{};

    /// Reads each cost, in place of parse_number().
    std::function<Count(std::string_view)> read_cost{};

    /// Whether each listed amount is a part of its own, even if it has no label.
    bool keeps_repeats_apart = false;
  };

  /// 1, base, base^2, ... Throws InputError unless base >= 2. Cost: constant.
  [[nodiscard]] static MoveSet powers_of(Pile base);

  /// The given amounts, in any order. Throws InputError if there is none, or one is 0.
  /// Cost: O(t log t).
  [[nodiscard]] static MoveSet of(const std::vector<Pile>& takes);

  /// The given amounts, each with its supply as `times`, where 2^64-1 is unlimited. The supplies of
  /// equal amounts add up. Throws as of() does.
  [[nodiscard]] static MoveSet with_supplies(std::vector<TakeRun> stock);

  /// Reads a comma-separated union of numbers, ranges such as `1..3`, formulas such as `2^k-1`,
  /// `2^a*3^b` and `k*(3*k-1)/2`, `squares`, `cubes`, `triangular`, `fibonacci`, `factorials`,
  /// `primes` and, given `read_list`, `@name`. A list may stand in square brackets. A term or a
  /// list may end in `:N`, so that each of its takes may be made N times at most. The supplies of
  /// listed amounts add up; otherwise the largest counts. A formula's 0 is left out. Throws
  /// InputError for other text, and for a listed 0, a negative take or a cost, which need a
  /// PartSet. Cost: O(t log t).
  [[nodiscard]] static MoveSet parse(std::string_view text,
                                     const Notation& notation = plain_notation());

  /// How often one play may hold `take`: 0 if it is not in the set, std::nullopt if without limit.
  /// Cost: as largest_up_to().
  [[nodiscard]] std::optional<Count> supply(Pile take) const;

  /// Whether any term has a supply. Cost: O(t).
  [[nodiscard]] bool has_supplies() const;

  /// One phrase for each family, range and amount, such as "a prime (2, 3, 5, 7, ...)". It is meant
  /// for people, and may change. A family's phrase omits any largest take. Cost: O(t log t).
  [[nodiscard]] std::vector<std::string> in_words() const;

  /// Whether `take` is in the set. Cost: as largest_up_to().
  [[nodiscard]] bool contains(Pile take) const;

  /// The largest take that is at most `limit`, if any.
  /// Cost: O(log t), and for each family one root or the primality tests down to a prime.
  [[nodiscard]] std::optional<Pile> largest_up_to(Pile limit) const;

  /// Which member of a family `take` is: "2^5", "25*100^2", "7^2", "2^3*3^5", "T(4)", "F(9)" or
  /// "5!". Empty if no such family of the set holds it. Cost: linear in the number of families.
  [[nodiscard]] std::string describe(Pile take) const;

 private:
  friend class Game;
  friend struct detail::Terms;

  explicit MoveSet(detail::Terms terms);

  // A default argument cannot use the initialisers of a class that is nested in its own.
  static Notation plain_notation() { return {}; }

  std::shared_ptr<const detail::Terms> terms_;
  Pile max_take_ = ~Pile{0};
};

}  // namespace stones
