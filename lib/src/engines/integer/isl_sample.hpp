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

/// The first coordinate of any whole point of a set in isl's notation, or its least. The run is
/// held to the meter's allowance and limits, but the parser is not. At a chain such as `a <= x <=
/// b` it tests all that came before for a point, so none may follow a hard constraint, or be one.
IslResult ask_isl(IslTask task, const std::string& set, MemoryBudget& budget, Meter& meter);

}  // namespace stones::detail
