#pragma once

#include "bags/lightest.hpp"

namespace stones::detail {

/// Steps through the lightest bags for one total, in descending order of their uses. It works for
/// any method, by asking whether a smaller goal can still be met.
class BagWalk {
 public:
  /// The goal has one total, and its weight.
  BagWalk(Lightest& lightest, const Goal& goal, Meter& meter)
      : lightest_(lightest), goal_(goal), meter_(meter) {}

  /// Goes to the next bag; false if there is none.
  bool next();

  [[nodiscard]] const Uses& uses() const { return *uses_; }

 private:
  /// Leaves out the items that no lightest bag has, where that is cheap to tell.
  void drop_useless();

  Lightest& lightest_;
  Goal goal_;
  Meter& meter_;
  std::optional<Uses> uses_;
  std::vector<std::size_t> useful_;
};

}  // namespace stones::detail
