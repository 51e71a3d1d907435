// Serves games with supplies, for the piles that fit in memory, with full stocks.
// One player: the bounded knapsack, each supply split into powers of two. Cost: piles * pieces /
// vector lanes. Several: for each length of play, bitsets of the totals that each number of a
// player's moves reaches. Cost: piles * pieces * moves^2 / 64.
// Source: Kellerer, Pferschy and Pisinger, "Knapsack Problems" (2004), section 7.1.1.
#include <algorithm>
#include <bit>

#include "engines/engine.hpp"
#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

/// cells[i] = min(cells[i], cells[i - amount] + moves), each from the cells as they were.
struct AddPiece {
  template <std::size_t Bytes, class Cell>
  [[gnu::always_inline]] static void run(Cell* cells, std::size_t end, std::size_t amount,
                                         Cell moves) {
    using Cells = Vector<Cell, Bytes>;
    constexpr std::size_t lanes = Bytes / sizeof(Cell);
    const auto highest = static_cast<Cell>(impossible_cell<Cell> - moves);
    const Cells cap = Cells{} + highest;
#pragma GCC unroll 4
    for (; end >= amount + lanes; end -= lanes) {
      Cells own;
      Cells option;
      load(own, cells + end - lanes);
      load(option, cells + end - lanes - amount);
      option = (option < cap ? option : cap) + moves;
      store(cells + end - lanes, option < own ? option : own);
    }
    while (end-- > amount) {
      cells[end] =
          std::min(cells[end], static_cast<Cell>(std::min(cells[end - amount], highest) + moves));
    }
  }
};

/// Calls use(take, copies) for pieces that can make each number of copies up to the supply, or up
/// to `most`, or as many as fit in `last`. Small takes come first.
template <class Use>
void for_each_piece(const MoveSet& set, Pile last, Count most, const Use& use) {
  for (auto take = smallest_from(set, 1); take && *take <= last;
       take = smallest_from(set, *take + 1)) {
    Count left = std::min({supply_of(set, *take), last / *take, most});
    for (Count copies = 1; left > 0; left -= copies, copies = std::min(2 * copies, left)) {
      use(*take, copies);
    }
  }
}

class SuppliedTable final : public Engine {
 public:
  explicit SuppliedTable(Workshop& shop)
      : shop_(shop), narrow_(&shop.budget), wide_(&shop.budget) {}

  std::optional<Steps> price(const Question& question) override {
    if (!question.supplied || question.mover != 0 || question.stocks != nullptr ||
        question.slack > 0) {
      return {};
    }
    return range_price(question.pile, question.pile);
  }

  std::optional<Answer> answer(Question& question, Meter& meter) override {
    if (!grow(question.pile, question.pile, meter)) return std::nullopt;
    return at(question.pile);
  }

  std::size_t recall(std::span<const Pile> piles, const VisitAnswer& visit) override {
    std::size_t done = 0;
    for (; done < piles.size() && knows(piles[done]); ++done) visit(piles[done], at(piles[done]));
    return done;
  }

  std::optional<Steps> range_price(Pile first, Pile last) override {
    if (knows(first)) return 0;
    if (first > reach_ || !shop_.supplies.may_bind(last)) return std::nullopt;
    return static_cast<Steps>(
               std::min(estimate_steps(first, first < size_ ? 2 * longest_ : longest_), 1e18)) +
           2;
  }

  std::optional<Pile> visit_range(Pile first, Pile last, Meter& meter,
                                  const VisitBlock& visit) override {
    if (!grow(first, last, meter)) return std::nullopt;
    last = last_within(first, tuning::largest_table_block, std::min(last, size_ - 1));
    for (Pile pile = first; !is_complete_ && pile <= last; ++pile) {
      last = knows(pile) ? last : pile - 1;
    }
    visit(wide_.empty() ? BlockCells::wrap(first, &narrow_[first], last - first + 1)
                        : BlockCells::wrap(first, &wide_[first], last - first + 1));
    return last;
  }

 private:
  [[nodiscard]] Answer at(Pile pile) const {
    return wide_.empty() ? BlockCells::decode(narrow_[pile]) : BlockCells::decode(wide_[pile]);
  }
  [[nodiscard]] bool knows(Pile pile) const { return pile < size_ && (is_complete_ || at(pile)); }

  [[nodiscard]] double estimate_steps(Pile last, Count longest) const {
    const Game& game = shop_.game;
    double pieces = 0;
    for (std::size_t player = 0; player < game.players(); ++player) {
      pieces += 4 * estimate_count(game.moves(player), last);
    }
    const auto moves = static_cast<double>(longest);
    const double layers = game.players() == 1 ? 1 : moves * moves / 16;
    return pieces * layers * (static_cast<double>(last) / 128 + 8);
  }

  /// The table cannot be extended, so it is built anew, as far ahead as a few times the cost allow.
  bool grow(Pile pile, Pile wanted, Meter& meter) {
    if (knows(pile)) return true;
    if (pile < size_) longest_ *= 2;
    const double worth =
        std::max(4 * estimate_steps(pile, longest_), static_cast<double>(shop_.credit));
    wanted = std::clamp<Pile>(std::max(wanted, pile + pile / 2), pile, reach_);
    const Pile last =
        last_where(pile, wanted, [&](Pile end) { return estimate_steps(end, longest_) <= worth; });
    size_ = 0;
    narrow_ = decltype(narrow_)(&shop_.budget);
    wide_ = decltype(wide_)(&shop_.budget);
    const bool fits = fits_in_memory([&] {
      if (shop_.game.players() > 1) {
        fill_by_lengths(last, meter);
      } else if (!fill_knapsack(narrow_, last, meter)) {
        narrow_ = decltype(narrow_)(&shop_.budget);
        fill_knapsack(wide_, last, meter);
      }
      size_ = last + 1;
    });
    if (!fits) reach_ = last / 2;
    return knows(pile);
  }

  /// A count that does not fit reads as impossible. Leaving a move out of a best play leaves a best
  /// play, so if there is such a count, the last that fits occurs too; then it returns false.
  template <class Cell>
  bool fill_knapsack(std::pmr::vector<Cell>& cells, Pile last, Meter& meter) {
    constexpr Cell last_count = impossible_cell<Cell> - 1;
    cells.assign(last + 1, impossible_cell<Cell>);
    cells[0] = 0;
    Pile end = 1;  // All cells from here on are still impossible.
    for_each_piece(shop_.game.moves(0), last, last_count, [&](Pile take, Count copies) {
      end = std::min(end + take * copies, last + 1);
      run_widest<AddPiece>(cells.data(), end, take * copies, static_cast<Cell>(copies));
      meter.tick(end / 64 + 8);
    });
    is_complete_ = true;
    return std::count(cells.begin(), cells.end(), last_count) == 0;
  }

  void fill_by_lengths(Pile last, Meter& meter) {
    const Game& game = shop_.game;
    const std::size_t words = last / 64 + 1;
    wide_.assign(last + 1, impossible_cell<std::uint32_t>);
    wide_[0] = 0;
    std::pmr::vector<std::uint64_t> layers(&shop_.budget);
    Pile open = last;
    is_complete_ = open == 0;
    for (Count moves = 1; moves <= longest_ && !is_complete_; ++moves) {
      const PerPlayer<Count> turns = share_turns(moves, 0, game.players());
      layers.assign((turns[0] + 1) * words, 0);
      layers[0] = 1;
      for (std::size_t player = 0; player < game.players() && turns[player] > 0; ++player) {
        for_each_piece(game.moves(player), last, turns[player], [&](Pile take, Count copies) {
          for (Count made = turns[player]; made >= copies; --made) {
            shift_into(&layers[made * words], &layers[(made - copies) * words], words,
                       take * copies);
            meter.tick(words / 4 + 2);
          }
        });
        std::copy_n(&layers[turns[player] * words], words, layers.data());
        std::fill(layers.begin() + static_cast<std::ptrdiff_t>(words), layers.end(), 0);
      }
      bool any = false;  // If no play is this long, none is longer.
      for (Pile pile = 0; pile <= last; ++pile) {
        if ((layers[pile / 64] >> pile % 64 & 1) == 0) continue;
        any = true;
        if (wide_[pile] != impossible_cell<std::uint32_t>) continue;
        wide_[pile] = static_cast<std::uint32_t>(moves);
        --open;
      }
      is_complete_ = !any || open == 0;
    }
  }

  static void shift_into(std::uint64_t* __restrict into, const std::uint64_t* from,
                         std::size_t words, Pile shift) {
    const std::size_t whole = shift / 64;
    into[whole] |= from[0] << shift % 64;
    for (std::size_t at = 1; at + whole < words; ++at) {
      into[at + whole] |= from[at] << shift % 64 | from[at - 1] >> 1 >> (63 - shift % 64);
    }
  }

  Workshop& shop_;
  Pile reach_ = std::min<Pile>(shop_.budget.limit() / 16 * 7, Pile{1} << 31);
  Pile size_ = 0;
  std::pmr::vector<std::uint16_t> narrow_;
  std::pmr::vector<std::uint32_t> wide_;
  Count longest_ = 16;  // With several players, longer plays have not been tried.
  bool is_complete_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_supplied_table(Workshop& shop) {
  return shop.supplies.may_bind(max_u64) ? std::make_unique<SuppliedTable>(shop) : nullptr;
}

}  // namespace stones::detail
