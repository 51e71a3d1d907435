// Serves one player's shortest or longest plays where supplies count, for
// the piles that fit in memory. It is the bounded knapsack, with each supply split into powers of
// two. Cost: piles * pieces / vector lanes. Source: Kellerer, Pferschy and Pisinger, "Knapsack
// Problems" (2004), section 7.1.1.
#include <algorithm>

#include "engines/table/grown_table.hpp"
#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

/// Makes cells[i] the better of itself and cells[i - amount] + moves, each from the cells as they
/// were. For the fewest moves, a sum that does not fit becomes impossible. For the most, all sums
/// must fit.
template <bool Longest>
struct AddPiece {
  template <class Cells, class Cell>
  [[gnu::always_inline]] static void relax(Cell* cells, std::size_t amount, Cell moves) {
    constexpr Cell impossible = impossible_cell<Cell>;
    Cells own;
    Cells option;
    load(own, cells);
    load(option, cells - amount);
    if constexpr (Longest) {
      // Adding 1 wraps impossible round to 0, which is below every count.
      option = option == impossible ? option : static_cast<Cells>(option + moves);
      own = static_cast<Cells>(option + 1) > static_cast<Cells>(own + 1) ? option : own;
    } else {
      const auto cap = static_cast<Cells>(Cells{} + static_cast<Cell>(impossible - moves));
      option = static_cast<Cells>((option < cap ? option : cap) + moves);
      own = option < own ? option : own;
    }
    store(cells, own);
  }

  template <std::size_t Bytes, class Cell>
  [[gnu::always_inline]] static void run(Cell* cells, std::size_t end, std::size_t amount,
                                         Cell moves) {
    constexpr std::size_t lanes = Bytes / sizeof(Cell);
#pragma GCC unroll 4
    for (; end >= amount + lanes; end -= lanes) {
      relax<Vector<Cell, Bytes>>(cells + end - lanes, amount, moves);
    }
    while (end-- > amount) relax<Cell>(cells + end, amount, moves);
  }
};

class Knapsack final : public GrownTable, public RangeEngine {
 public:
  explicit Knapsack(GameContext& context)
      : GrownTable(context, context.budget.limit() / 16 * 7),
        aim_(context.aim == Aim::longest ? Aim::longest : Aim::shortest),
        narrow_(&context.budget),
        wide_(&context.budget) {}

  std::optional<Steps> price(const Request& request) override {
    // It always respects the supplies, so it must not answer a request that ignores some.
    const bool has_full_stocks = request.respects_supplies && request.stocks == nullptr;
    if (request.aim != aim_ || !has_full_stocks || request.slack > widest_grown_slack) {
      return std::nullopt;
    }
    return request.pile < size() ? 0 : price_of_growing(request.pile);
  }

  Outcome answer(const Request& request, Steps /*allowance*/, Meter& meter) override {
    if (request.pile >= size()) rebuild(request.pile, request.pile, meter);
    if (request.pile >= size()) return Outcome::undecided();
    meter.tick(request.slack / 2);
    return Outcome::of(request.best_of([&](Pile pile) { return at(pile); }));
  }

  std::size_t recall(std::span<const Pile> piles, const VisitAnswer& visit) override {
    std::size_t done = 0;
    for (; done < piles.size() && piles[done] < size(); ++done) visit(piles[done], at(piles[done]));
    return done;
  }

  std::optional<Quote> quote(const Stretch& stretch) override {
    if (stretch.first < size()) return Quote{0, 0.05};
    const std::optional<Steps> price = price_of_growing(stretch.first);
    if (!price || !context().supplies.may_bind(stretch.first)) {
      return std::nullopt;
    }
    const auto set_up = static_cast<double>(*price);
    return Quote{set_up, set_up / static_cast<double>(stretch.first + 1000)};
  }

  void run(const Stretch& stretch, Delegate& /*delegate*/, Meter& meter,
           const Deliver& deliver) override {
    if (stretch.first >= size()) rebuild(stretch.first, stretch.horizon, meter);
    for (Pile first = stretch.first; first < size() && first <= stretch.last;) {
      const Pile last = last_within(first, largest_table_block, std::min(stretch.last, size() - 1));
      const Block block = wide_.empty() ? BlockCells::wrap(first, &narrow_[first], last - first + 1)
                                        : BlockCells::wrap(first, &wide_[first], last - first + 1);
      if (!deliver({last, block})) return;
      first = last + 1;
    }
  }

 private:
  [[nodiscard]] Answer at(Pile pile) const {
    return wide_.empty() ? BlockCells::decode(narrow_[pile]) : BlockCells::decode(wide_[pile]);
  }

  [[nodiscard]] double estimate_steps(Pile last) const override {
    return 4 * estimate_count(context().game.moves(0), last) *
           (static_cast<double>(last) / 128 + 8);
  }

  void clear() override {
    narrow_ = decltype(narrow_)(&context().budget);
    wide_ = decltype(wide_)(&context().budget);
  }

  /// For the fewest moves, a count that does not fit reads as impossible. Leaving a move out of a
  /// best play leaves a best play, so if there is such a count, the last that fits occurs too.
  void build(Pile last, Meter& meter) override {
    constexpr std::uint16_t last_narrow = impossible_cell<std::uint16_t> - 1;
    if (aim_ == Aim::longest) {
      return last < last_narrow ? fill<true>(narrow_, last, meter) : fill<true>(wide_, last, meter);
    }
    fill<false>(narrow_, last, meter);
    if (std::count(narrow_.begin(), narrow_.end(), last_narrow) == 0) return;
    clear();
    fill<false>(wide_, last, meter);
  }

  template <bool Longest, class Cell>
  void fill(std::pmr::vector<Cell>& cells, Pile last, Meter& meter) {
    cells.assign(last + 1, impossible_cell<Cell>);
    cells[0] = 0;
    Pile end = 1;  // All cells from here on are still impossible.
    for (const auto [take, copies] :
         pieces_of(context().game.moves(0), last, impossible_cell<Cell> - 1, context().budget)) {
      end = std::min(end + take * copies, last + 1);
      run_widest<AddPiece<Longest>>(cells.data(), end, take * copies, static_cast<Cell>(copies));
      meter.tick(end / 64 + 8);
    }
  }

  Aim aim_;
  std::pmr::vector<std::uint16_t> narrow_;
  std::pmr::vector<std::uint32_t> wide_;
};

}  // namespace

std::unique_ptr<Engine> make_knapsack(GameContext& context) {
  const bool suits = context.game.players() == 1 && context.supplies.may_bind(max_u64);
  return suits ? std::make_unique<Knapsack>(context) : nullptr;
}

}  // namespace stones::detail
