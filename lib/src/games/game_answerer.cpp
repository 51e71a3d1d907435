#include "games/game_answerer.hpp"

#include "choice/batch.hpp"
#include "choice/pile_answer.hpp"
#include "choice/range_chooser.hpp"
#include "plays/play_walk.hpp"
#include "stones/greedy.hpp"

namespace stones::detail {

GameAnswerer& as_game(Answerer& answerer, const std::string& what) {
  if (auto* const game = dynamic_cast<GameAnswerer*>(&answerer)) return *game;
  throw InputError(what + " does not go with negative takes, or with ranges at several costs");
}

std::optional<Reached> GameAnswerer::reach(Signed pile, Side side, Meter& meter) {
  if (pile < 0 && side != Side::at_least) return std::nullopt;
  std::optional<Pile> total = static_cast<Pile>(std::max<Signed>(pile, 0));
  if (side != Side::exactly) {
    const Meter::Booking booking(meter, "theorems");
    const Job::Follower nobody(meter.job());
    total =
        side == Side::at_least
            ? find_landmark(*this, Landmark::first_possible, {*total, max_u64, true}, meter).pile
            : find_landmark(*this, Landmark::last_possible, {0, *total, false}, meter).pile;
  }
  const Answer moves = total ? answer_pile(chooser, {*total, 0}, meter) : std::nullopt;
  return moves ? std::optional(Reached{*total, *moves}) : std::nullopt;
}

void GameAnswerer::answer_each(std::span<const Pile> piles, bool share_the_clock, Meter& meter,
                               const VisitAnswer& visit) {
  const bool is_stopped = false;
  answer_batch(chooser, {piles, 0, visit, share_the_clock ? &is_stopped : nullptr}, meter);
}

RangeTurn GameAnswerer::start_range() {
  return std::bind_front(&RangeChooser::run_turn, std::make_shared<RangeChooser>(chooser));
}

void GameAnswerer::for_each_play(Reached reached, bool all, Meter& meter,
                                 const std::function<void(Play)>& visit) {
  const auto pile = static_cast<Pile>(reached.total);
  if (context_.aim == Aim::greedy) {
    Limits left = limits;
    left.max_memory = budget.available();
    return visit(greedy_play(context_.game, pile, left).play);
  }
  const Meter::Booking booking(meter, "play walk");
  for (Answer moves = reached.answer; moves; moves = next_length_of(chooser, pile, *moves, meter)) {
    for (PlayWalk plays(chooser, {pile, 0}, *moves, meter); plays.next(); meter.check()) {
      visit(plays.play());
      if (!all) return;
    }
  }
}

}  // namespace stones::detail
