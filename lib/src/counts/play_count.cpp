#include "counts/play_count.hpp"

#include "choice/pile_answer.hpp"
#include "counts/count_method.hpp"
#include "counts/sparse_recurrence.hpp"
#include "plays/play_walk.hpp"

namespace stones::detail {
namespace {

CountCells count_one_length(Chooser& chooser, Pile pile, Count moves, bool ordered,
                            const Arithmetic& arithmetic) {
  // After so many plays, the recurrence over states is tried.
  constexpr Count most_listed_plays = 256;
  const Game& game = chooser.context().game;
  CountCells count(arithmetic, 1);
  Count listed = 0;
  for (PlayWalk plays(chooser, {pile, 0}, moves, arithmetic.meter); plays.next(); ++listed) {
    if (ordered) {
      CountCells orders = CountCells::of(arithmetic, 1);
      const Play play = plays.play();
      for (std::size_t player = 0; player < game.players(); ++player) {
        Count earlier = 0;
        for (const TakeRun& run : play.tally(player)) mix_in(orders, earlier, run.times);
      }
      count.add(0, orders, 0, 1);
      count.make_room();
    } else if (listed == most_listed_plays) {
      if (auto by_states = count_by_states(game, pile, moves, arithmetic)) {
        return std::move(*by_states);
      }
    }
  }
  if (!ordered) count.set(0, listed);
  return count;
}

}  // namespace

/// m equal takes can stand among n earlier ones in C(n + m, m) ways, the coefficient of x^n in
/// 1 / (1 - x)^(m + 1).
void mix_in(CountCells& orders, Count& earlier, Count times) {
  const auto [fewer, more] = std::minmax(earlier, times);
  if (fewer > orders.arithmetic().budget.available() / 32) {
    throw LimitError(LimitError::Cause::memory, "a play has too many orders to count");
  }
  if (fewer > 0) orders = coefficient(std::move(orders), std::vector<Pile>(fewer + 1, 1), more);
  earlier += times;
}

CountCells count_by_listing(Chooser& chooser, Match pile, bool ordered,
                            const Arithmetic& arithmetic) {
  // A lone player's supplies may leave few states, and then no length need be told from another.
  const CountTask task(chooser.context(), arithmetic, CountedPiles(pile));
  if (task.wants_all() && task.has_supplies() && task.players() == 1 && !ordered) {
    constexpr Steps steps_for_few_states = 1 << 25;
    auto by_states = arithmetic.meter.result_within(steps_for_few_states, [&] {
      return count_by_states(task.context.game, pile.pile, std::nullopt, arithmetic);
    });
    if (by_states && *by_states) return std::move(**by_states);
  }
  CountCells total(arithmetic, 1);
  for (Answer moves = pile.moves; moves;
       moves = next_length_of(chooser, pile.pile, *moves, arithmetic.meter)) {
    CountCells count = count_one_length(chooser, pile.pile, *moves, ordered, arithmetic);
    total.add(0, count, 0, 1);
    total.make_room();
  }
  return total;
}

}  // namespace stones::detail
