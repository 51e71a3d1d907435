#pragma once

#include <string>

#include "settings/arguments.hpp"
#include "stones/types.hpp"

namespace stones::app {

struct PileRange {
  Pile first;
  Pile last;
};

/// Reads --min and --max. If the range `may_be_open`, --max defaults to 2^64-1.
inline PileRange read_range(const Arguments& arguments, const Amounts& amounts,
                            bool may_be_open = false) {
  const Pile first = arguments.amount("--min", amounts).value_or(1);
  const auto last = arguments.amount("--max", amounts);
  if (!last && may_be_open) return {first, ~Pile{0}};
  if (!last) throw InputError("--max is missing; give the last pile, as in --max 10000");
  if (first > *last) {
    throw InputError("--min " + amounts.spell(first) + " is above --max " + amounts.spell(*last) +
                     "; lower --min (its default is " + amounts.spell(1) + ") or raise --max");
  }
  return {first, *last};
}

}  // namespace stones::app
