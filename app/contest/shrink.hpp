#pragma once

#include <functional>

#include "contest/test_layout.hpp"

namespace stones::app {

/// Makes a failing case smaller within the layout's bounds, until no take can go and no number can
/// be lowered without `fails` saying no.
Case shrink(Case failing, const TestLayout& layout, const std::function<bool(const Case&)>& fails);

}  // namespace stones::app
