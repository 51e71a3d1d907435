#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stones/number.hpp"
#include "stones/play.hpp"
#include "stones/types.hpp"
#include "stones/visitor.hpp"

namespace stones {

namespace detail {
struct Terms;
struct PartTerms;
class SetBuilder;
}  // namespace detail

/// What one player may take. A take may have a supply, and for a lone player it may also be 0 or
/// negative, and have a cost and a label. Immutable, cheap to copy and safe to share between
/// threads. Ranges and families stay symbolic; below, t is the number of terms in the set.
class MoveSet {
 public:
  /// A part as it is written, before its decimals are scaled.
  struct Listed {
    Decimal take;
    std::optional<Count> supply{};
    std::optional<Decimal> cost{};
    std::string label{};
  };

  /// What parse() needs besides the text. All of it is optional.
  struct Notation {
    /// How often each take may be made, where its term does not say; unlimited if not set.
    std::optional<Count> supply{};

    /// Calls `add` for each part that `@name` stands for. Those without a supply get `supply`.
    std::function<void(const std::string& name, Count supply, const Visitor<Listed>& add)>
        read_list{};

    /// Told of each further so many bytes that the set holds. It may throw.
    std::function<void(std::uint64_t bytes)> on_memory{};

    /// The set has no larger take, and no smaller one. A least take of 1 leaves out 0 and the
    /// negative ones.
    std::optional<Decimal> max_take{};
    std::optional<Decimal> min_take{};

    /// Read each listed amount and each cost, in place of parse_signed_decimal().
    std::function<Decimal(std::string_view)> read_amount{};
    std::function<Decimal(std::string_view)> read_cost{};

    /// The decimal places of the amounts. If it is not set and a listed take has a fraction, they
    /// are as many as any listed take is written with.
    std::optional<unsigned> decimals{};

    /// Whether each listed amount is a part of its own, even if it has no label.
    bool keeps_repeats_apart = false;

    /// Whether each take may also be given back, as often as wanted. It does not go with costs, nor
    /// with an endless family other than one base's powers.
    bool gives_change = false;
  };

  /// 1, base, base^2, ... Throws InputError unless base >= 2. Cost: constant.
  [[nodiscard]] static MoveSet powers_of(Pile base);

  /// The given amounts, in any order. Throws InputError if there is none.
  /// Cost: O(t log t).
  [[nodiscard]] static MoveSet of(const std::vector<Pile>& takes);

  /// The given amounts, each with its supply as `times`, where 2^64-1 is unlimited. The supplies of
  /// equal amounts add up. Throws as of() does.
  [[nodiscard]] static MoveSet with_supplies(const std::vector<TakeRun>& stock);

  /// Each is a part of its own. Throws as of() does, and if only some have a cost, or a take's size
  /// is above 2^64-1.
  [[nodiscard]] static MoveSet of_parts(const std::vector<Part>& parts);

  /// Reads a comma-separated union of numbers, ranges such as `1..3`, formulas such as `2^k-1`,
  /// `2^a*3^b` and `k*(3*k-1)/2`, `squares`, `cubes`, `triangular`, `fibonacci`, `factorials`,
  /// `primes` and, given `read_list`, `@name`. A list may stand in square brackets. A term or a
  /// list may end in `:N`, so that each of its takes may be made N times at most, and then in
  /// `@COST`. The supplies of listed amounts add up; otherwise the largest counts. A formula's 0 is
  /// left out. Throws InputError for other text. Cost: O(t log t).
  [[nodiscard]] static MoveSet parse(std::string_view text,
                                     const Notation& notation = plain_notation());

  /// Takes, piles and totals are counted in units of the last of so many decimal places, and costs
  /// in those of their own. to_units() and to_string() convert them.
  [[nodiscard]] unsigned decimals() const noexcept { return traits_.decimals; }
  [[nodiscard]] unsigned cost_decimals() const noexcept { return traits_.cost_decimals; }

  [[nodiscard]] bool has_negatives() const noexcept { return traits_.has_negatives; }
  [[nodiscard]] bool has_zero() const noexcept { return traits_.has_zero; }
  [[nodiscard]] bool has_costs() const noexcept { return traits_.has_costs; }
  [[nodiscard]] bool has_labels() const noexcept { return traits_.has_labels; }

  /// Whether an amount without a label was listed twice, at one cost.
  [[nodiscard]] bool has_repeats() const noexcept { return traits_.has_repeats; }

  // The functions below are about the takes above 0, whatever they cost.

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
  friend struct detail::PartTerms;
  friend class detail::SetBuilder;

  struct Traits {
    unsigned decimals = 0;
    unsigned cost_decimals = 0;
    bool has_negatives = false;
    bool has_zero = false;
    bool has_costs = false;
    bool has_labels = false;
    bool has_repeats = false;
  };

  explicit MoveSet(detail::Terms terms);

  // A default argument cannot use the initialisers of a class that is nested in its own.
  static Notation plain_notation() { return {}; }

  std::shared_ptr<const detail::Terms> terms_;
  std::shared_ptr<const detail::PartTerms> parts_;  // Null if the terms say it all.
  Pile max_take_ = ~Pile{0};
  Traits traits_;
};

}  // namespace stones
