#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "contest/jury.hpp"

namespace stones::app {

enum class TestKind { random, edge, hard, mixed, all, small, records };

/// Throws InputError.
TestKind parse_test_kind(std::string_view name);

struct TestPlan {
  TestKind kind;
  Count cases;  ///< At least 1.
  Pile max_pile;
  std::uint64_t seed;
  Pile min_pile = 1;    ///< At most max_pile.
  bool single = false;  ///< One pile, with no count.
};

/// Emits the count and then the piles. They depend on the plan, the game and the question alone.
void generate_test(TestPlan plan, const Game& game, const Jury& jury,
                   const std::function<void(Count)>& emit_count,
                   const std::function<void(Pile)>& emit);

}  // namespace stones::app
