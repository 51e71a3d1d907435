#pragma once

#include "contest/trial.hpp"

namespace stones::app {

/// A fault on as small a test as could be found, and what a person should know about that.
struct SmallFault {
  Fault fault;
  std::string remark{};
};

/// `piles` are the bounds of a bare pile, less those that are known to pass.
SmallFault cut_down(Trial& trial, const Fault& fault, const TestLayout& layout,
                    TestLayout::Bounds piles);

}  // namespace stones::app
