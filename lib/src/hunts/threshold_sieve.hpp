#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include "engines/engine.hpp"

namespace stones::detail {

/// Finds the few piles that need many moves, in a game without supplies. A pile needs more than K
/// only if, after any j first moves, the rest needs more than K - j. So for each mover and count it
/// keeps a bitset of such rests below a size. For a block it lists ways to get down below that
/// size, the shortest first, and ANDs their bitsets, shifted. Any ways will do, since the survivors
/// are only candidates. Cost: the table for that size, and then about a step for 100 piles. Source:
/// the segmented sieve, as in the search for sums of four cubes by Deshouillers, Hennecart and
/// Landreau (2000).
class ThresholdSieve {
 public:
  static constexpr std::size_t counts_kept = 5;

  /// `size` is a power of two, from 2^10. Throws LimitError if it does not fit.
  ThresholdSieve(Workshop& shop, Pile size, Meter& meter);

  [[nodiscard]] Pile size() const { return size_; }
  [[nodiscard]] Pile block_size() const {
    return std::min(size_ / 16, tuning::largest_sieve_block);
  }

  /// Scratch space for one thread: 56 piles in each word, and only the words that are not 0.
  struct Survivors {
    std::vector<std::uint64_t> words;
    std::vector<std::uint32_t> offsets;  ///< In bytes of the block's bitset.
  };

  /// The piles from `first` to `last`, at most a block of them from size() up, that may need more
  /// than `moves` moves or be impossible; nothing if there are over `most`.
  std::optional<std::vector<Pile>> candidates(Pile first, Pile last, Count moves, std::size_t most,
                                              Survivors& survivors, Meter& meter) const;

 private:
  /// What is known of the rests for one mover.
  struct Rests {
    Count lowest = 0;  // Bitset i marks the rests that need more than lowest + i moves.
    std::vector<std::pmr::vector<std::uint8_t>> bitsets;  // Empty while no bit is set.
    std::array<Pile, 255> first_above{};                  // By count; the size if there is none.
    Count known_above = 0;                                // How many of those have been found.
  };

  void survey(Workshop& shop, std::size_t mover, Meter& meter);
  void mark(Rests& rests, Pile first, std::span<const std::uint8_t> cells) const;

  const Game& game_;
  Pile size_;
  std::vector<Rests> rests_;
};

}  // namespace stones::detail
