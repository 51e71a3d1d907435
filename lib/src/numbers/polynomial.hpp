#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "numbers/fraction.hpp"

namespace stones::detail {

/// p(k) / divisor for whole k from 0, where p has whole coefficients of at most 2^120.
class Polynomial {
 public:
  /// What numerator_at() gives, with its sign, for a value that is larger still.
  static constexpr Signed huge = Signed{1} << 124;

  /// The k at which the value is whole: they repeat with `period`.
  struct WholeValues {
    std::uint64_t period;
    std::vector<std::uint32_t> offsets;  ///< Ascending, from the start that was asked for.
  };

  /// The coefficients go by rising degree. Throws Fraction::Overflow.
  explicit Polynomial(const std::vector<Fraction>& coefficients);

  [[nodiscard]] std::size_t degree() const { return numerator_.size() - 1; }
  [[nodiscard]] const std::vector<Signed>& numerator() const { return numerator_; }
  [[nodiscard]] Signed divisor() const { return divisor_; }

  [[nodiscard]] Signed numerator_at(Signed k) const;

  /// The first k at which no derivative is negative, so that it rises for ever; nothing if that is
  /// above `limit`.
  [[nodiscard]] std::optional<std::uint64_t> rises_from(std::uint64_t limit) const;

  /// Nothing if the period is above `longest_period`. The divisor must be below 2^63.
  /// Cost: period * degree additions.
  [[nodiscard]] std::optional<WholeValues> whole_values(Signed start,
                                                        std::uint64_t longest_period) const;

 private:
  [[nodiscard]] std::uint64_t residue_at(Signed k, std::uint64_t modulus) const;
  [[nodiscard]] std::uint64_t period_of_whole_values() const;

  std::vector<Signed> numerator_;
  Signed divisor_ = 1;
};

}  // namespace stones::detail
