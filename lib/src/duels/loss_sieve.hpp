#pragma once

#include <deque>

#include "engines/ranges/bits.hpp"
#include "runtime/meter.hpp"
#include "stones/game.hpp"
#include "stones/question.hpp"

namespace stones::detail {

/// The piles at which a player who is to move loses, or their nim values, a block at a time.
///
/// A pile is lost unless a take leads to one that the other player loses. So the won piles are the
/// sumset of the takes and the other's losses, and those that it leaves open are the next losses.
/// The piles of nim value v are the losses of the same sieve, among those of no lower value.
/// Source: Eppstein, "Faster evaluation of subtraction games" (2018).
/// Cost for each value: a bit for each pile and each take or loss, whichever are fewer.
class LossSieve {
 public:
  static constexpr std::size_t block_piles = 8 * tile_bytes;

  /// The game has one set for both, or two that differ.
  LossSieve(const Game& game, Question::Duel duel, MemoryBudget& budget);

  /// If it throws, the sieve is of no further use.
  void add_block(Meter& meter);

  /// It knows the piles below this.
  [[nodiscard]] Pile end() const { return end_; }

  /// Bit p says that player p loses when it is their turn. For nim values it is the value.
  [[nodiscard]] std::uint32_t state_at(Pile pile) const {
    std::uint32_t state = 0;
    for (std::size_t bit = 0; bit < planes_.size(); ++bit) {
      state |= static_cast<std::uint32_t>(
                   planes_[bit][static_cast<std::size_t>(pile / 64)] >> pile % 64 & 1)
               << bit;
    }
    return state;
  }

  /// The lowest bit of each pile's state.
  [[nodiscard]] std::span<const std::uint64_t> first_plane() const { return planes_[0]; }

 private:
  /// Rising piles. The list is short or empty, and the bits are made only when they are needed.
  struct PileSet {
    explicit PileSet(MemoryBudget& budget) : list(&budget), bits(&budget) {}

    /// Extends the bits to all piles below `end`, with room to read a block before and after.
    void make_room(Pile end);
    void set_bits(std::span<const Pile> piles);
    [[nodiscard]] const std::uint8_t* origin() const { return bytes_of(bits.data()) + tile_bytes; }

    std::pmr::vector<Pile> list;
    BlockBits bits;
  };

  void clear_won_from_earlier(BlockBits& open, std::size_t player, const PileSet& losses,
                              Meter& meter);

  /// Leaves just the losses open.
  template <std::size_t Players>
  void clear_won_within(std::span<BlockBits> open, Meter& meter) const;

  void add_losses(PileSet& losses, const BlockBits& lost, std::size_t opponent);
  void add_to_plane(std::size_t plane, const BlockBits& bits);
  [[nodiscard]] std::span<const Pile> within_reach(const PileSet& losses, std::size_t player) const;

  const Game& game_;
  Question::Duel duel_;
  MemoryBudget& budget_;
  Pile end_ = 0;
  std::vector<PileSet> takes_;       // By player, with both list and bits.
  std::pmr::deque<PileSet> losses_;  // By player, or by nim value.
  std::vector<BlockBits> planes_;
};

}  // namespace stones::detail
