// Serves one set of powers. Each divides the next, so greedy is best, and splitting a take adds
// b - 1 moves until all are ones. Cost: the digits of the pile.
#include "engines/common/engine.hpp"

namespace stones::detail {
namespace {

class DigitSum final : public PileEngine {
 public:
  explicit DigitSum(const Team& team) : team_(team) {}

  std::optional<Steps> price(const Request& request) override {
    return request.is_plain() ? std::optional<Steps>(0) : std::nullopt;
  }

  Outcome answer(const Request& request, Steps /*allowance*/, Meter& meter) override {
    meter.tick(16);
    const Pile base = team_.base();
    Wide moves = request.pile / team_.powers.back();
    for (Pile rest = request.pile % team_.powers.back(); rest > 0; rest /= base) {
      moves += rest % base;
    }
    if (moves < request.min_moves) {
      moves += divide_up<Wide>(request.min_moves - moves, base - 1) * (base - 1);
    }
    return moves <= std::min(request.max_moves, request.pile) ? Outcome::found(clamp_to_u64(moves))
                                                              : Outcome::impossible();
  }

 private:
  const Team& team_;
};

}  // namespace

std::unique_ptr<Engine> make_digit_sum(GameContext& context) {
  if (!context.powers || context.powers->teams.size() != 1) return nullptr;
  return std::make_unique<DigitSum>(context.powers->teams[0]);
}

}  // namespace stones::detail
