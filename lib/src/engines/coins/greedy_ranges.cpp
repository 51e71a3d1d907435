// Serves greedy's answers for any range. Piles between two neighbouring takes all make the same
// move, and their rests are again consecutive. So it plays for a whole interval at once, splits it
// at each take within it, and copies the answers once the rests are small. Cost: a copy for each
// pile, and a few steps for each take in the range.
#include <algorithm>

#include "engines/common/range_engine.hpp"
#include "runtime/block_cells.hpp"

namespace stones::detail {
namespace {

class GreedyRanges final : public RangeEngine {
 public:
  explicit GreedyRanges(GameContext& context)
      : game_(context.game),
        budget_(context.budget),
        has_supplies_(context.supplies.may_bind(max_u64)) {
    for (std::size_t player = 0; player < game_.players(); ++player) {
      small_.emplace_back(1, 0, &budget_);
    }
  }

  std::optional<RangePrice> range_price(const Stretch& /*stretch*/) override {
    return RangePrice{0, 0.5};
  }

  void run(const Stretch& stretch, Delegate& /*delegate*/, Meter& meter,
           const Deliver& deliver) override {
    // Twice a block covers the rests of an interval that a round of small takes has brought down.
    const Pile block = std::min<Pile>(1 << 15, budget_.limit() / 256 / game_.players());
    learn_small_piles(2 * (std::min(stretch.last - stretch.first, block - 1) + 1), meter);
    const auto report = [&]<class Cell>(Cell) {
      std::pmr::vector<Cell> cells(&budget_);
      for (Pile first = stretch.first;; first += block) {
        const Pile last = last_within(first, block, stretch.last);
        cells.resize(last - first + 1);
        play(cells.data(), {first, last, stretch.mover}, {}, meter);
        const bool goes_on = deliver({last, BlockCells::wrap(first, cells.data(), cells.size())});
        if (!goes_on || last == stretch.last) return;
      }
    };
    stretch.last >> 31 == 0 ? report(Small{})
                            : report(Answer{});  // No play is longer than its pile.
  }

 private:
  using Small = std::uint32_t;

  /// What is left of piles that greedy has treated alike so far.
  struct Rests {
    Pile low;
    Pile high;
    std::size_t mover;
    Count moves = 0;

    /// Rests below this cannot tell which takes have been made, as all with a supply are larger.
    Pile fresh_below = max_u64;
  };

  /// A player's latest take, or 0, and how many more of it they have.
  struct Hand {
    Pile take = 0;
    Count left = 0;
  };

  void learn_small_piles(Pile size, Meter& meter) {
    while (known_ < size) {
      for (std::size_t player = 0; player < game_.players(); ++player) {
        small_[player].resize(2 * known_);
        play(&small_[player][known_], {known_, 2 * known_ - 1, player}, {}, meter);
      }
      known_ *= 2;
    }
  }

  /// Writes one cell for each of the rests. A nested call has the rests of one gap between takes.
  /// The next such gap of the same player is at most half as long, so the nesting stays shallow.
  template <class Cell>
  void play(Cell* cells, Rests rests, PerPlayer<Hand> hands, Meter& meter) const {
    while (!copy(cells, rests)) {
      meter.tick(10);
      if (rests.low == 0) {
        *cells++ = static_cast<Cell>(rests.moves);
        rests.low = 1;
      }
      const MoveSet& set = game_.moves(rests.mover);
      Hand& hand = hands[rests.mover];
      if (hand.left == 0 || hand.take > rests.high) {
        const Pile limit = hand.take == 0 ? rests.high : std::min(rests.high, hand.take - 1);
        hand = full_hand(set, set.largest_up_to(limit).value_or(0));
      }
      if (hand.take == 0) {
        std::fill_n(cells, rests.high - rests.low + 1, impossible_cell<Cell>);
        return;
      }
      if (hand.take > rests.low) {
        play_smaller_takes(cells, rests, hands, meter);
        cells += hand.take - std::exchange(rests.low, hand.take);
      }
      make_move(rests, hand);
      repeat_round(rests, hands);
    }
    meter.tick((rests.high - rests.low) / 4);
  }

  /// For the rests that are too small for the take in the mover's hand.
  template <class Cell>
  void play_smaller_takes(Cell* cells, const Rests& rests, PerPlayer<Hand>& hands,
                          Meter& meter) const {
    const MoveSet& set = game_.moves(rests.mover);
    Hand& hand = hands[rests.mover];
    const Hand largest = hand;
    Pile low = rests.low;
    Pile take = set.largest_up_to(low).value_or(0);
    for (const Pile next : takes_between(set, low + 1, largest.take, &budget_)) {
      if (take == 0) {
        std::fill_n(cells, next - low, impossible_cell<Cell>);
      } else {
        Rests gap{low, next - 1, rests.mover, rests.moves, rests.fresh_below};
        make_move(gap, hand = full_hand(set, take));
        if (!copy(cells, gap)) play(cells, gap, hands, meter);
      }
      meter.tick(3 + (next - low) / 4);
      cells += next - low;
      low = take = next;
    }
    hand = largest;
  }

  [[nodiscard]] Hand full_hand(const MoveSet& set, Pile take) const {
    return {take, has_supplies_ ? supply_of(set, take) : unlimited};
  }

  void make_move(Rests& rests, Hand& hand) const {
    rests.low -= hand.take;
    rests.high -= hand.take;
    rests.mover = rests.mover + 1 == game_.players() ? 0 : rests.mover + 1;
    ++rests.moves;
    if (hand.left == unlimited) return;
    --hand.left;
    rests.fresh_below = std::min(rests.fresh_below, hand.take);
  }

  /// Each take in hand was the largest for a larger rest, so it stays so while the round fits.
  void repeat_round(Rests& rests, PerPlayer<Hand>& all_hands) const {
    const std::span hands(all_hands.data(), game_.players());
    Wide round = 0;
    Count repeats = unlimited;
    for (const Hand& hand : hands) {
      round += hand.take;
      repeats = std::min(repeats, hand.left);
    }
    if (repeats == 0 || round == 0 || round > rests.low) return;
    repeats = std::min(repeats, rests.low / static_cast<Pile>(round));
    for (Hand& hand : hands) hand.left -= hand.left == unlimited ? 0 : repeats;
    rests.low -= repeats * static_cast<Pile>(round);
    rests.high -= repeats * static_cast<Pile>(round);
    rests.moves += repeats * hands.size();
  }

  /// Writes the cells from the answers of the small piles, if those serve.
  template <class Cell>
  bool copy(Cell* cells, const Rests& rests) const {
    if (rests.high >= std::min(known_, rests.fresh_below)) return false;
    const Small* const from = &small_[rests.mover][rests.low];
    std::transform(from, from + (rests.high - rests.low + 1), cells,
                   [made = rests.moves](Small more) {
                     return more == impossible_cell<Small> ? impossible_cell<Cell>
                                                           : static_cast<Cell>(made + more);
                   });
    return true;
  }

  const Game& game_;
  MemoryBudget& budget_;
  bool has_supplies_;
  std::vector<std::pmr::vector<Small>> small_;  // By the mover, for the piles below known_.
  Pile known_ = 1;
};

}  // namespace

std::unique_ptr<Engine> make_greedy_ranges(GameContext& context) {
  return std::make_unique<GreedyRanges>(context);
}

}  // namespace stones::detail
