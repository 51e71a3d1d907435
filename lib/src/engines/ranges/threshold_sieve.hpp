#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include "engines/common/range_engine.hpp"

namespace stones::detail {

/// By measurement, a search near 10^12 in the default game.
inline constexpr Steps steps_per_survivor = 6000;

/// Finds the few piles that need many moves, in a game without supplies. A pile needs more than K
/// only if, after any j first moves, the rest needs more than K - j. So for each mover and count it
/// keeps a bitset of such rests below a size. For a block it lists ways to get down below that
/// size, the shortest first, and ANDs their bitsets, shifted. Any ways will do, since the survivors
/// are only candidates. Cost: the table for that size, and then about a step for 100 piles. Source:
/// the segmented sieve, as in the search for sums of four cubes by Deshouillers, Hennecart and
/// Landreau (2000).
class ThresholdSieve {
 public:
  static constexpr std::size_t counts_kept = 7;

  /// `size` is a power of two, from 2^10. Throws LimitError if it does not fit.
  ThresholdSieve(GameContext& context, Pile size, Delegate& delegate, Meter& meter);

  [[nodiscard]] Pile size() const { return size_; }
  [[nodiscard]] Pile block_size() const {
    // A block's survivors then stay in the cache, and need no fresh pages for each task.
    constexpr Pile largest_sieve_block = 1 << 19;
    return std::min(size_ / 16, largest_sieve_block);
  }

  /// A way down to a known rest, and the rests after which that way does not do.
  struct Way {
    Pile total;
    Pile shorter;               ///< The total without its last move, or 0.
    const std::uint8_t* marks;  ///< Null if there is none below the size.
    Pile first_marked;
  };

  /// Gets a block's last pile and its candidates, and returns whether to go on.
  using Visit = std::function<bool(Pile, std::span<const Pile>)>;

  /// Visits, block by block, the piles that may need more than `moves` moves or be impossible. It
  /// stops before a block that has too many. They start at size() or above, and should be about so
  /// many.
  void sift(Pile first, Pile last, Count moves, Meter& meter, const Visit& visit) const;

 private:
  /// One call of sift().
  struct Task {
    Pile first;
    Pile last;
    Count moves;
    std::vector<std::uint64_t> words;    // A block's survivors.
    std::vector<std::uint32_t> offsets;  // In bytes, of the groups of words that have any.
    std::vector<Way> ways{};
    Count moves_listed = 0;
    Steps last_listing = 0;  // Each costs a few times the last.
  };

  /// What is known of the rests for one mover.
  struct Rests {
    Count lowest = 0;  // Bitset i marks the rests that need more than lowest + i moves.
    std::vector<std::pmr::vector<std::uint8_t>> bitsets;  // Empty while no bit is set.
    std::array<Pile, 255> first_above{};                  // By count; the size if there is none.
    Count known_above = 0;                                // How many of those have been found.
  };

  bool list_more_ways(Task& task, Steps allowance, Meter& meter) const;

  /// Returns how many groups have survivors; nothing if no way leads down from the block.
  std::optional<std::size_t> sift_block(Task& task, Pile first, Pile last, Meter& meter) const;

  void survey(std::size_t mover, Delegate& delegate, Meter& meter);
  void mark(Rests& rests, Pile first, std::span<const std::uint8_t> cells) const;

  const Game& game_;
  MemoryBudget& budget_;
  Pile size_;
  std::vector<Rests> rests_;
};

}  // namespace stones::detail
