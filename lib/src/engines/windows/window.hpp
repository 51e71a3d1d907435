#pragma once

#include <cstddef>
#include <vector>

#include "engines/powers/digit_walk.hpp"
#include "engines/powers/power_walk.hpp"
#include "engines/ranges/answer_planes.hpp"
#include "engines/windows/quota_tree.hpp"

namespace stones::detail {

/// Below this pile, a window's walk is too short to pay for the digit walk's table.
inline constexpr Pile digit_window_from = Pile{1} << 32;

/// Answers a stretch of piles anywhere, in a game of powers, with no table below it. One walk lists
/// the large takes for the whole stretch, and QuotaTree adds the small ones. One object serves one
/// thread. Cost: about one search, plus time in proportion to the length.
class Window {
 public:
  enum class Walk { plain, by_digits };

  /// Gives the answer for a pile that needs at least so many moves.
  using SearchPile = std::function<Outcome(Pile, Count min_moves, Meter&)>;

  /// Serves stretches of at most `max_size` piles, up to 2^26. `game` must outlive the window.
  Window(const PowerGame& game, Walk walk, std::size_t max_size, CacheAllowance allowance,
         SearchPile search);

  /// False if plays are so long, or teams so many, that searching each pile is better.
  bool solve(const Stretch& stretch, Digest& digest, Meter& meter, unsigned threads = 1);

 private:
  /// The most moves among a few piles of the stretch.
  Count sample_moves(const Stretch& stretch, Meter& meter);

  /// Answers every pile that needs at most `moves` moves, and returns a low count of the others;
  /// nothing if it cannot.
  std::optional<std::size_t> pass(const Stretch& stretch, Count moves, Meter& meter);

  /// Seeds the tree with the large takes that land in the `bits` totals up to `last`, if it can.
  bool seed_by_digits(Pile last, std::size_t bits, const PerTeam<Count>& quotas, Meter& meter);

  /// Searches the piles that a pass left open, unless that would take over `max_steps`.
  bool search_open_piles(Pile first, Count min_moves, Steps max_steps, Meter& meter);

  const PowerGame& game_;
  PerTeam<std::size_t> small_;
  PowerWalk walk_;
  std::optional<DigitWalk> digits_;
  unsigned threads_ = 1;
  SearchPile search_;
  QuotaTree tree_;
  AnswerPlanes planes_;
  std::vector<Match> searched_;
  Count usual_moves_ = 0;  // What all but a few piles of the last window needed.
};

}  // namespace stones::detail
