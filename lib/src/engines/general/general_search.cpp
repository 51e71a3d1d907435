// Serves any players, sets, supplies and lengths. It tries one length after another, and Descent
// says whether a play has it. Cost: exponential in the moves, at worst. Source: branch and bound
// for change-making, as in Martello and Toth, "Knapsack Problems" (1990), chapter 5.
#include <algorithm>

#include "engines/common/search.hpp"
#include "engines/general/descent.hpp"

namespace stones::detail {
namespace {

class GeneralSearch final : public Search {
 public:
  explicit GeneralSearch(GameContext& context) : descent_(context) {}

  std::optional<Steps> price(const Request& /*request*/) override { return 0; }

  Outcome answer(const Request& request, Steps allowance, Meter& meter) override {
    if (request.aim != Aim::longest) return Search::answer(request, allowance, meter);
    Count moves = std::min(request.max_moves, request.pile);
    Outcome outcome = Outcome::impossible();
    const bool ended = meter.within(allowance, [&] {
      const Answer fewest = lower_bound(request, meter);
      if (!fewest) return;
      moves = last_where(0, moves, [&](Count length) { return has_room_for(request, length); });
      for (; moves >= std::max(*fewest, request.min_moves) && !outcome.is_found(); --moves) {
        meter.tick(20);
        if (descent_.finds(request, moves, meter)) outcome = Outcome::found(moves);
      }
    });
    return ended ? outcome : Outcome::undecided(moves);
  }

 private:
  /// The fewest moves whose largest takes are enough.
  Answer lower_bound(const Request& request, Meter& meter) override {
    list_ = &descent_.prepare(request, meter);
    if (request.min_moves == request.max_moves) return request.min_moves;
    const std::size_t start = list_->skip_large(0, request.pile);
    const auto falls_short = [&](Count moves) {
      const PerTeam<Count> quotas = list_->teams.quotas(moves, request.mover);
      Wide most = request.slack;
      for (std::size_t team = 0; team < list_->teams.count; ++team) {
        most += list_->most_of(list_->part_of(team, start), quotas[team], request.pile);
      }
      return most < request.pile;
    };
    if (falls_short(request.pile) || !list_->fits_a_congruence(request)) return std::nullopt;
    return 1 + last_where_near(0, 0, request.pile, falls_short);
  }

  /// Whether the smallest takes of so many moves fit the pile. If not, no longer play does.
  [[nodiscard]] bool has_room_for(const Request& request, Count moves) const {
    const PerTeam<Count> quotas = list_->teams.quotas(moves, request.mover);
    Wide least = 0;
    for (std::size_t team = 0; team < list_->teams.count; ++team) {
      const SearchPart& first = list_->part_of(team, 0);
      if (quotas[team] > first.turns) return false;
      least += request.respects_supplies && request.aim != Aim::shortest
                   ? list_->least_of(team, quotas[team])
                   : Wide{quotas[team]} * first.smallest;
    }
    return least <= request.pile;
  }

  Probe probe(const Request& request, Count ceiling, Meter& meter) override {
    using Result = Probe::Result;
    if (list_->may_leave_out) {
      if (descent_.finds(request, ceiling, meter)) {
        return {Result::some_play, ceiling - descent_.spare_moves()};
      }
      return {descent_.lacked_moves() ? Result::none_so_short : Result::none_at_all};
    }
    for (Count moves = request.min_moves; moves - 1 < ceiling; ++moves) {
      meter.tick(20);
      if (!has_room_for(request, moves)) return {Result::none_at_all};
      if (descent_.finds(request, moves, meter)) return {Result::shortest_play, moves};
    }
    return {Result::none_so_short};
  }

  Descent descent_;
  const IndexedParts* list_ = nullptr;
};

}  // namespace

std::unique_ptr<Engine> make_general_search(GameContext& context) {
  return std::make_unique<GeneralSearch>(context);
}

}  // namespace stones::detail
