// Serves the question about greedy's play, in any game. Cost: by the play's distinct takes.
#include "rules/greedy.hpp"

#include "engines/common/engine.hpp"

namespace stones::detail {
namespace {

class Greedy final : public PileEngine {
 public:
  explicit Greedy(const Game& game) : game_(game) {}

  std::optional<Steps> price(const Request& request) override {
    const bool is_whole_pile = request.slack == 0 && request.stocks == nullptr;
    return is_whole_pile ? std::optional<Steps>(0) : std::nullopt;
  }

  Outcome answer(const Request& request, Steps /*allowance*/, Meter& meter) override {
    return Outcome::of(count_greedy_moves(
        request.mover == 0 ? game_ : game_.starting_with(request.mover), request.pile, meter));
  }

 private:
  const Game& game_;
};

}  // namespace

std::unique_ptr<Engine> make_greedy(GameContext& context) {
  return std::make_unique<Greedy>(context.game);
}

}  // namespace stones::detail
