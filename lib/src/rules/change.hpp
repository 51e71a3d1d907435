#pragma once

#include "rules/part_terms.hpp"

namespace stones::detail {

/// Adds the opposite of each take of `payable` to `parts`, with no limit. Throws InputError for an
/// endless family other than one base's powers.
void add_change(PartTerms& parts, const PartTerms& payable);

}  // namespace stones::detail
