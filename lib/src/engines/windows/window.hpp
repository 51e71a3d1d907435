#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "engines/powers/power_search.hpp"
#include "engines/powers/power_walk.hpp"
#include "engines/windows/answer_planes.hpp"
#include "engines/windows/quota_tree.hpp"
#include "stones/block.hpp"

namespace stones::detail {

/// The answers of one window, in whichever of the two vectors is not empty.
struct WindowCells {
  explicit WindowCells(std::pmr::memory_resource* memory) : narrow(memory), wide(memory) {}

  [[nodiscard]] Block block(Pile first, std::size_t size) const;

  std::pmr::vector<std::uint8_t> narrow;
  std::pmr::vector<std::uint16_t> wide;
};

/// Answers a stretch of piles anywhere, in a game of powers, with no table below it. One walk
/// lists the large takes for the whole stretch, and QuotaTree adds the small ones. One object
/// serves one thread. Cost: about one search, plus time in proportion to the length.
class Window {
 public:
  /// Thrown when plays are so long, or teams so many, that searching each pile is better.
  struct TooManyStates {};

  /// Serves stretches of at most `max_size` piles, up to 2^26. `game` must outlive the window.
  Window(const PowerGame& game, std::size_t max_size, CacheAllowance allowance);

  void solve(Pile first, std::size_t size, WindowCells& cells, Meter& meter, unsigned threads = 1);

 private:
  /// Answers every pile that needs at most `moves` moves; returns a low count of the others.
  std::size_t pass(Pile first, std::size_t size, Count moves, Meter& meter);

  Count search(Pile pile, Count floor, Meter& meter);

  /// Seeds the tree with the large takes that land in the `bits` totals up to `last`.
  void seed(Pile last, std::size_t bits, const PerTeam<Count>& quotas, Meter& meter);

  /// Searches the piles that a pass left open, unless that would take over `max_steps`.
  bool search_open_piles(Pile first, Count floor, std::uint64_t max_steps, Meter& meter);

  const PowerGame& game_;
  PerTeam<std::size_t> small_;
  PowerWalk walk_;
  DigitWalk digits_;
  unsigned threads_ = 1;
  PowerSearch search_;
  QuotaTree tree_;
  AnswerPlanes planes_;
  std::vector<std::pair<std::size_t, Count>> searched_;
  Count usual_moves_ = 0;  // What all but a few piles of the last window needed.
};

}  // namespace stones::detail
