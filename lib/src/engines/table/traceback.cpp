// Serves what a play of one player asks on its way: the best rest from a stock that is partly used.
// It is the knapsack again, but keeps a bit for each piece and pile, which says whether the piece
// made that pile better. Following the bits down from any piece gives the best play of the pieces
// up to it. Cost: piles * pieces / vector lanes, and as many bits.
#include <algorithm>

#include "engines/table/grown_table.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

/// No play of a pile up to the second is as long as the first.
constexpr std::int32_t never_reached = std::int32_t{1} << 30;
constexpr Pile longest_traceback = 1 << 28;

/// Lowers cells[i] to cells[i - amount] + weight, each from the cells as they were, and sets the
/// bits of those that it lowers. There are 64 unreached cells before the first.
struct AddMarkedPiece {
  template <std::size_t>
  [[gnu::always_inline]] static void run(std::int32_t* cells, std::span<std::uint64_t> bits,
                                         std::size_t amount, std::int32_t weight) {
    for (std::size_t word = bits.size(); word-- > amount / 64;) {
      std::array<std::int32_t, 64> options;
      std::array<std::uint8_t, 64> is_better;
      load(options, cells + 64 * word - amount);
      for (std::size_t at = 0; at < 64; ++at) {
        const std::int32_t own = cells[64 * word + at];
        const std::int32_t option = options[at] == never_reached ? own : options[at] + weight;
        is_better[at] = option < own;
        cells[64 * word + at] = std::min(own, option);
      }
      bits[word] = pack_flags(is_better);
    }
  }
};

class Traceback final : public GrownTable {
 public:
  explicit Traceback(GameContext& context)
      : GrownTable(context, std::min(context.budget.limit() / 16, longest_traceback)),
        set_(context.game.moves(0)),
        pieces_(&context.budget),
        bits_(&context.budget) {}

  std::optional<Steps> price(const Request& request) override {
    if (request.aim != context().aim || !request.respects_supplies || request.stocks == nullptr) {
      return std::nullopt;
    }
    const Stock stock = request.stock(0);
    if (stock.take != stock.largest || stock.take == 0) return std::nullopt;
    const double pieces = estimate_pieces(request.pile);
    const double reading = pieces * (static_cast<double>(request.slack) + 1) *
                           (static_cast<double>(spare_copies(request)) + 1);
    if (request.pile < size()) return static_cast<Steps>(std::min(reading / 4, 1e18));
    if (pieces * static_cast<double>(request.pile) / 8 >
        static_cast<double>(context().budget.limit()) / 2) {
      return std::nullopt;
    }
    const std::optional<Steps> growing = price_of_growing(request.pile);
    return growing ? std::optional(*growing + static_cast<Steps>(std::min(reading, 1e18)))
                   : std::nullopt;
  }

  Outcome answer(const Request& request, Steps /*allowance*/, Meter& meter) override {
    if (request.pile >= size()) rebuild(request.pile, request.pile, meter);
    if (request.pile >= size()) return Outcome::undecided();
    const Pile take = request.stock(0).take;
    const auto smaller = static_cast<std::size_t>(
        std::partition_point(pieces_.begin(), pieces_.end(),
                             [&](TakeRun piece) { return piece.take < take; }) -
        pieces_.begin());
    const Count spare = spare_copies(request);
    return Outcome::of(request.best_of([&](Pile pile) {
      Answer best;
      for (Count copies = 0; copies <= std::min(spare, pile / take); ++copies) {
        meter.tick(smaller / 2 + 5);
        if (const Answer rest = follow(smaller, pile - copies * take)) {
          request.keep_better(best, *rest + copies);
        }
      }
      return best;
    }));
  }

 private:
  [[nodiscard]] Count spare_copies(const Request& request) const {
    const Stock stock = request.stock(0);
    return std::min(subtract_to_zero(supply_of(set_, stock.take), stock.used),
                    request.pile / stock.take);
  }

  /// The length of the best play of the first so many pieces.
  [[nodiscard]] Answer follow(std::size_t pieces, Pile pile) const {
    Count moves = 0;
    while (pieces-- > 0) {
      if ((bits_[pieces * words_ + pile / 64] >> pile % 64 & 1) == 0) continue;
      pile -= pieces_[pieces].take * pieces_[pieces].times;
      moves += pieces_[pieces].times;
    }
    return pile == 0 ? Answer{moves} : std::nullopt;
  }

  [[nodiscard]] double estimate_pieces(Pile last) const {
    const Pile smallest = smallest_from(set_, 1).value_or(1);
    return estimate_count(set_, last) * static_cast<double>(std::bit_width(
                                            std::min(supply_of(set_, smallest), last / smallest)));
  }

  [[nodiscard]] double estimate_steps(Pile last) const override {
    return estimate_pieces(last) * (static_cast<double>(last) / 16 + 8);
  }

  void clear() override { bits_ = decltype(bits_)(&context().budget); }

  void build(Pile last, Meter& meter) override {
    pieces_ = pieces_of(set_, last, unlimited, context().budget);
    words_ = last / 64 + 1;
    bits_.resize(pieces_.size() * words_);
    std::pmr::vector<std::int32_t> cells(64 * (words_ + 1), never_reached, &context().budget);
    cells[64] = 0;
    const std::int32_t per_move = context().aim == Aim::longest ? -1 : 1;
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
      const auto [take, copies] = pieces_[piece];
      run_widest<AddMarkedPiece>(&cells[64], std::span(&bits_[piece * words_], words_),
                                 take * copies, per_move * static_cast<std::int32_t>(copies));
      meter.tick(4 * words_ + 8);
    }
  }

  const MoveSet& set_;
  std::pmr::vector<TakeRun> pieces_;
  std::size_t words_ = 0;  // Of each piece's bits.
  std::pmr::vector<std::uint64_t> bits_;
};

}  // namespace

std::unique_ptr<Engine> make_traceback(GameContext& context) {
  const bool suits = context.game.players() == 1 && context.supplies.may_bind(max_u64);
  return suits ? std::make_unique<Traceback>(context) : nullptr;
}

}  // namespace stones::detail
