#pragma once

#include <string>

#include "rules/item.hpp"
#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// isl's time grows steeply with the variables, and is some seconds near this many.
inline constexpr std::size_t most_program_variables = 26;

enum class IslTask { any, least };

struct IslResult {
  bool has_failed = false;
  std::optional<Signed> value{};  ///< Nothing if the set is empty. It is cut off at `boundless`.
};

/// Whole variables and linear rules for them, in isl's notation.
///
/// isl's parser keeps to no limit, and at a chain such as `a <= x <= b` it tests all that came
/// before for a point. So no chain may follow a hard rule, or be one.
class IntegerSet {
 public:
  /// Adds a variable that is not negative, and at most `most` unless that is 2^64-1. Returns its
  /// name.
  std::string declare(Count most = max_u64);

  void require(const std::string& rule) { rules_.append(" and ").append(rule); }

  /// The value of a sum of terms, which the rules may call y, at any point of the set, or its
  /// least. The run is held to the meter's allowance and limits.
  IslResult ask(IslTask task, const std::string& sum, MemoryBudget& budget, Meter& meter) const;

 private:
  std::string names_;
  std::string rules_;
};

/// Such as " - 3x5". A sum is "0" and some of these.
std::string term(Signed factor, const std::string& variable);

}  // namespace stones::detail
