// Solver: first moves.
#include "choice/pile_answer.hpp"
#include "duels/duel_answerer.hpp"
#include "games/game_answerer.hpp"
#include "plays/play_walk.hpp"
#include "solver/call.hpp"

namespace stones {

std::optional<Opening> Solver::best_opening(Pile pile, std::size_t player) {
  std::optional<Opening> opening;
  const auto ask = [&](Call& call) {
    detail::Chooser& chooser = detail::as_game(call.answerer, "an opening").chooser;
    detail::require_player(player, chooser.context().game.players());
    if (pile == 0 || pile % call.scale.unit != 0) return;
    const detail::Position start{pile / call.scale.unit, player};
    const Answer moves = detail::answer_pile(chooser, start, call.meter);
    if (!moves) return;
    const detail::Meter::Booking booking(call.meter, "play walk");
    const Pile take =
        call.scale.unit * detail::PlayWalk(chooser, start, *moves, call.meter).first_take();
    opening = {take, pile - take, *moves - 1, true};
  };
  Call::run(*this, detail::Use::answer, ask, Call::about_moves(*this, {}));
  return opening;
}

void Solver::for_each_opening(Pile pile, const Visitor<const Opening&>& visit) {
  if (Call::state_of(*this).question.duel != Question::Duel::none) {
    return Call::run(*this, detail::Use::answer, [&](Call& call) {
      dynamic_cast<detail::DuelAnswerer&>(call.answerer).for_each_opening(pile, call.meter, visit);
    });
  }
  const auto ask = [&](Call& call) {
    detail::Chooser& chooser = detail::as_game(call.answerer, "an opening").chooser;
    const detail::GameContext& context = chooser.context();
    const Answer fewest = call.answer(pile);
    const Pile unit = call.scale.unit;
    const Pile units = pile / unit;
    const MoveSet& takes = context.game.moves(0);
    for (auto take = takes.largest_up_to(units); take; take = takes.largest_up_to(*take - 1)) {
      detail::Stocks stocks;
      stocks[0] = {detail::max_u64, *take, 1};
      detail::Request rest{units - *take, 1 % context.game.players()};
      rest.respects_supplies = context.supplies.may_bind(units);
      rest.stocks = rest.respects_supplies ? &stocks : nullptr;
      const Answer after =
          fewest ? detail::answer_request(chooser, rest, call.meter) : std::nullopt;
      visit({*take * unit, pile - *take * unit, after, after && *after + 1 == fewest});
      call.meter.tick(64);
    }
    if (takes.has_zero()) visit({0, pile, fewest, false});
  };
  Call::run(*this, detail::Use::answer, ask, Call::about_moves(*this, {}));
}

}  // namespace stones
