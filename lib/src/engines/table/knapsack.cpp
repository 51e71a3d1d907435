// Serves one player's shortest or longest plays where supplies count, for
// the piles that fit in memory. It is the bounded knapsack, with each supply split into powers of
// two. Cost: piles * pieces / vector lanes. Source: Kellerer, Pferschy and Pisinger, "Knapsack
// Problems" (2004), section 7.1.1.
#include <algorithm>

#include "engines/table/add_piece.hpp"
#include "engines/table/grown_table.hpp"
#include "runtime/block_cells.hpp"

namespace stones::detail {
namespace {

class Knapsack final : public GrownTable, public RangeEngine {
 public:
  explicit Knapsack(GameContext& context)
      : GrownTable(context, std::min<Pile>(context.budget.limit() / 16 * 7,
                                           empty_cell<std::int32_t> / 2 - 1)),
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

  std::optional<RangePrice> range_price(const Stretch& stretch) override {
    if (stretch.first < size()) return RangePrice{0, 0.05};
    const std::optional<Steps> price = price_of_growing(stretch.first);
    if (!price || !context().supplies.may_bind(stretch.first)) {
      return std::nullopt;
    }
    const auto set_up = static_cast<double>(*price);
    return RangePrice{set_up, set_up / static_cast<double>(stretch.first + 1000)};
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
    constexpr std::uint16_t empty = empty_cell<std::int16_t>;
    if (aim_ == Aim::shortest || last < empty / 2) {
      fill(narrow_, last, meter);
      if (std::count(narrow_.begin(), narrow_.end(), empty - 1) == 0) return;
      clear();
    }
    fill(wide_, last, meter);
  }

  /// A move weighs 1, or for the longest plays -1.
  template <class Cell>
  void fill(std::pmr::vector<Cell>& cells, Pile last, Meter& meter) {
    using Stored = std::make_signed_t<Cell>;
    constexpr Stored empty = empty_cell<Stored>;
    const Stored sign = aim_ == Aim::longest ? -1 : 1;
    cells.assign(last + 1, empty);
    cells[0] = 0;
    const std::span weights(reinterpret_cast<Stored*>(cells.data()), cells.size());
    Pile end = 1;  // All cells from here on are still empty.
    for (const auto [take, copies] :
         pieces_of(context().game.moves(0), last, empty - 1, context().budget)) {
      end = std::min(end + take * copies, last + 1);
      run_widest<AddPiece>(weights.first(end), static_cast<std::ptrdiff_t>(take * copies),
                           static_cast<Stored>(sign * static_cast<Stored>(copies)));
      meter.tick(end / 64 + 8);
    }
    const Stored heaviest = sign > 0 ? empty - 1 : 0;
    for (Stored& weight : weights) {
      weight = weight > heaviest ? -1 : static_cast<Stored>(sign * weight);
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
