#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include "engines/common/game_context.hpp"
#include "engines/ranges/bits.hpp"
#include "engines/ranges/take_source.hpp"

namespace stones::detail {

/// A block's bitsets fit the second-level cache. No layer is stored beyond 128 MB.
inline constexpr Pile layer_block = 1 << 20;
inline constexpr Pile largest_layer = 1 << 30;

/// Well above the usual length of a play, to leave room for the hardest piles.
inline constexpr Count most_layers = 30;

/// Layer j is the totals of exactly j moves, in a game without supplies. It is layer j - 1 shifted
/// by each take of the player who makes move j. The store keeps each layer as a bitset from 0 up to
/// a size of its own, and works out the next layer for any block from that. If the block lies
/// beyond the size, only takes near the block can be used, and they may leave some piles in doubt.
class LayerStore {
 public:
  /// One thread's work space.
  struct Scratch {
    explicit Scratch(std::pmr::memory_resource* memory)
        : marks(memory), pending(memory), takes(memory), doubtful(memory) {}

    BlockBits marks;
    BlockBits pending;
    std::pmr::vector<Pile> takes;
    std::pmr::vector<std::uint32_t> doubtful;  ///< Offsets into the block.
  };

  enum class Doubt { none, few, many };

  /// The blocks may go on as far as `horizon`.
  LayerStore(const GameContext& context, std::size_t mover, Pile horizon);

  /// Makes it ready for blocks up to `last`.
  void prepare(Pile last, Meter& meter);

  /// Clears the bits of `open` whose piles it finds in the layer. Bit 0 is the pile `first`. The
  /// piles that stay are not in the layer, but for those in doubt: scratch.doubtful has them if
  /// they are few.
  Doubt clear_reached(Count layer, Pile first, Pile last, BlockBits& open, Scratch& scratch,
                      Meter& meter) const;

  /// Whether the layer has totals of every residue, without the help of a small prime.
  [[nodiscard]] bool has_all_residues(Count layer) const { return usual_residues_[layer].is_all(); }

  /// No total of so many moves or more is smaller. They must be at least 2.
  [[nodiscard]] Pile least_total(Count moves) const { return least_[std::min(moves, most_layers)]; }

  [[nodiscard]] Pile size_of(Count layer) const {
    return layer <= stored_.size() ? stored_[layer - 1].size : 0;
  }

  /// Extends the layer to `size`, a multiple of layer_block, and those before it as far.
  /// Returns false if a block costs more than `most_per_pile`. The memory limit may end it.
  bool grow(Count layer, Pile size, Steps most_per_pile, Meter& meter);

 private:
  struct Layer {
    explicit Layer(MemoryBudget& budget) : buffer(&budget), members(&budget) {}

    /// A block of zeros lies before bit 0, and another after the last.
    [[nodiscard]] std::uint64_t* words() { return &buffer[layer_block / 64]; }
    [[nodiscard]] const std::uint64_t* words() const { return &buffer[layer_block / 64]; }

    BlockBits buffer;
    Pile size = 0;
    Count count = 0;
    std::pmr::vector<Pile> members;  // All of them while they are few, and otherwise none.
  };

  /// Whose takes make a layer of the one before. The order of moves does not matter, so the denser
  /// of the first two sets is stored as layer 1, and shifted by the sparser.
  [[nodiscard]] const TakeSource& takes_for(Count layer) const {
    const Count turn = is_swapped_ && layer <= 2 ? 2 - layer : layer - 1;
    return sources_[context_.teams.of_player[(mover_ + turn) % context_.game.players()]];
  }

  [[nodiscard]] std::ptrdiff_t teams_with_primes() const {
    return std::count_if(sources_.begin(), sources_.end(),
                         [](const TakeSource& takes) { return !takes.small_primes().empty(); });
  }

  bool clear_by_small_primes(Count layer, Pile first, Pile last, BlockBits& open,
                             Scratch& scratch) const;
  void clear_takes(const TakeSource& takes, Pile first, Pile last, std::span<const Pile> shifts,
                   BlockBits& open, Scratch& scratch) const;
  bool clear_by_pairs(Count layer, Pile first, Pile last, BlockBits& open, Scratch& scratch,
                      Meter& meter) const;
  Doubt clear_by_shifts(Count layer, Pile first, Pile last, Scratch& scratch, Meter& meter) const;
  [[nodiscard]] bool has_near_rests(Count layer, Pile first, Pile last, std::size_t words) const;

  const GameContext& context_;
  std::size_t mover_;
  bool is_swapped_;
  Pile limit_ = 0;
  std::vector<TakeSource> sources_;         // By team.
  std::vector<ResidueSet> residues_;        // By layer.
  std::vector<ResidueSet> usual_residues_;  // The same, of the totals with no small prime.
  // By layer, the sums of the smallest takes and of the largest up to the limit.
  std::array<Pile, most_layers + 1> least_{};
  std::array<Pile, most_layers + 1> most_{};
  std::deque<Layer> stored_;  // From layer 1.
};

}  // namespace stones::detail
