// Serves any game of powers. It walks every take above 1; ones fill the rest of the pile, which
// fixes the length of the play. Cost: that of PowerWalk. Source: iterative deepening (Korf 1985).
#include <algorithm>

#include "engines/powers/power_walk.hpp"
#include "engines/powers/search_of_powers.hpp"

namespace stones::detail {
namespace {

class PowerSearch final : public SearchOfPowers {
 public:
  PowerSearch(const PowerGame& game, CacheAllowance allowance)
      : SearchOfPowers(game), walk_(game, {}, 0, allowance) {}

  std::optional<Steps> price(const Request& request) override {
    return request.is_plain() ? std::optional<Steps>(0) : std::nullopt;
  }

 private:
  Probe probe(const Request& request, Count ceiling, Meter& meter) override {
    const Teams& teams = game().turns;
    PerTeam<Pile> largest{};
    for (std::size_t player = 0; player < teams.players; ++player) {
      Pile& top = largest[teams.of_player[player]];
      top = std::max(top,
                     request.useful_up_to != nullptr ? (*request.useful_up_to)[player] : max_u64);
    }
    walk_.limit_takes(largest);
    const PerTeam<Count> quotas = teams.quotas(ceiling, request.mover);
    Answer found;
    walk_.run(request.pile, quotas, meter, [&](Pile ones, const PerTeam<Count>& left) {
      Count moves = ones;
      for (std::size_t team = 0; team < teams.count; ++team) moves += quotas[team] - left[team];
      // A shorter play has smaller quotas, and each team's larger takes must still fit its own.
      const PerTeam<Count> turns = teams.quotas(moves, request.mover);
      for (std::size_t team = 0; team < teams.count; ++team) {
        if (quotas[team] - left[team] > turns[team]) return false;
      }
      found = moves;
      return true;
    });
    return Probe::of(found);
  }

  PowerWalk walk_;
};

}  // namespace

std::unique_ptr<Engine> make_power_search(GameContext& context) {
  return context.powers ? std::make_unique<PowerSearch>(*context.powers, context.caches())
                        : nullptr;
}

}  // namespace stones::detail
