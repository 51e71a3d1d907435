// Serves one player with few takes of any size, each of which fits only a few times.
// It meets in the middle (Horowitz and Sahni 1974), and so sees every bag. Cost: see Halves.
#include <array>
#include <bit>

#include "engines/common/engine.hpp"
#include "engines/halves/halves.hpp"

namespace stones::detail {
namespace {

class HalvesEngine final : public PileEngine {
 public:
  explicit HalvesEngine(GameContext& context) : context_(context), halves_(context.budget) {}

  /// It goes on where it stopped, so it loses nothing by an early turn. Most requests are settled
  /// by another search first, so piles of the same number of bits share one estimate.
  std::optional<Steps> price(const Request& request) override {
    if (!request.respects_supplies || !knows_length(request)) return std::nullopt;
    const auto bits = std::bit_width(std::min(request.pile, request.stock(0).largest));
    Steps& steps = prices_[static_cast<std::size_t>(bits)];
    if (steps == 0) steps = read(request).value_or(max_u64);
    return steps == max_u64 ? std::nullopt : std::optional(steps / 4);
  }

  Outcome answer(const Request& request, Steps allowance, Meter& meter) override {
    if (!read(request)) return Outcome::undecided();
    const Signed lifted = lift_ * request.min_moves;
    const Goal goal{lifted + subtract_to_zero(request.pile - 1, request.slack) + 1,
                    lifted + request.pile};
    const auto found =
        meter.result_within(allowance, [&] { return halves_.lightest(items_, goal, meter); });
    if (!found) return Outcome::undecided();
    if (!*found) return Outcome::impossible();
    const auto moves = static_cast<Count>(size_of((*found)->weight));
    return moves < request.min_moves || moves > request.max_moves ? Outcome::impossible()
                                                                  : Outcome::found(moves);
  }

 private:
  static bool knows_length(const Request& request) {
    return request.aim != Aim::least_length ||
           (request.min_moves == request.max_moves && request.min_moves >> 16 == 0);
  }

  /// Returns the steps, if the takes are few enough. For one given length, every take is lifted by
  /// more than any total, so that a sum tells its number of moves.
  std::optional<Steps> read(const Request& request) {
    const bool has_length = request.aim == Aim::least_length;
    lift_ = has_length ? Signed{1} << 81 : 0;
    items_ = few_items(context_.game, request.pile, request.stock(0));
    for (Item& item : items_) {
      item = {item.take + lift_, request.aim == Aim::longest ? -1 : 1, item.supply};
    }
    return items_.empty() ? std::nullopt : halves_.price(items_);
  }

  const GameContext& context_;
  Halves halves_;
  std::vector<Item> items_;
  Signed lift_ = 0;
  std::array<Steps, 65> prices_{};  // 0 if not yet known.
};

}  // namespace

std::vector<Item> few_items(const Game& game, Pile pile, Stock stock) {
  constexpr std::size_t most_halved_takes = 64;
  if (game.players() > 1) return {};
  const MoveSet& set = game.moves(0);
  std::vector<Item> items;
  for (const Pile take : list_takes(set, most_halved_takes, std::min(pile, stock.largest))
                             .value_or(std::vector<Pile>())) {
    const Count left = supply_of(set, take) - (take == stock.take ? stock.used : 0);
    items.push_back({take, 0, std::min(left, pile / take)});
  }
  return items;
}

std::unique_ptr<Engine> make_halves(GameContext& context) {
  const bool suits = context.game.players() == 1 && context.supplies.may_bind(max_u64);
  return suits ? std::make_unique<HalvesEngine>(context) : nullptr;
}

}  // namespace stones::detail
