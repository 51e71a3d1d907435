#include "choice/pile_answer.hpp"

#include <algorithm>

namespace stones::detail {
namespace {

/// Where all supplies are ample, the quicker engines that know none are asked first. Their answer
/// is a bound, and it stands if nobody then moves more often than the smallest supply.
Outcome with_ample_supplies(const GameContext& context, Request request, const Decide& decide) {
  const Supplies& supplies = context.supplies;
  if (request.respects_supplies && request.aim != Aim::greedy && request.max_moves == max_u64 &&
      supplies.least >= ample_supply) {
    Request plain = request;
    plain.respects_supplies = false;
    plain.stocks = nullptr;
    if (plain.aim == Aim::shortest) plain.min_moves = 1;  // The promise was made with supplies.
    const Outcome outcome = decide(plain);
    // A stock that is not full has lost one move.
    const Count made = request.stocks != nullptr ? context.game.players() : 0;
    if (!outcome.is_found() ||
        !supplies.may_bind(max_u64, clamp_to_u64(Wide{outcome.moves()} + made))) {
      return outcome;
    }
    request.narrow(Outcome::undecided(outcome.moves()));
  }
  return decide(request);
}

/// The least of the question's lengths, from the request's min_moves on, that a play has.
Outcome by_lengths(const GameContext& context, Request request, const Decide& decide) {
  // So many of a question's lengths are tried before the fewest moves are asked for.
  constexpr Count lengths_tried_first = 32;
  const auto ask = [&](Count least, Count most) {
    Request part = request;
    part.aim = least == 1 ? Aim::shortest : Aim::least_length;
    part.min_moves = least;
    part.max_moves = most;
    return with_ample_supplies(context, part, decide);
  };
  for (auto [least, most] : context.question.lengths) {
    least = std::max(least, request.min_moves);
    if (least > std::min(most, request.pile)) continue;
    // Many lengths cannot be ruled out one by one. If the first few fail, the fewest moves say
    // whether there is any play, and may skip the rest.
    if (least > 1 && std::min(most, request.pile) - least > lengths_tried_first) {
      const Outcome near = ask(least, least + lengths_tried_first - 1);
      if (!near.is_impossible()) return near;
      least += lengths_tried_first;
      const Outcome fewest = ask(1, most);
      if (fewest.is_impossible()) continue;
      if (fewest.is_undecided() || fewest.moves() >= least) return fewest;
    }
    const Outcome outcome = ask(least, most);
    if (!outcome.is_impossible()) return outcome;
  }
  return Outcome::impossible();
}

}  // namespace

Outcome answer_by(const GameContext& context, const Request& request, const Decide& decide) {
  if (request.pile == 0) {
    return context.next_length(0) == 0 ? Outcome::found(0) : Outcome::impossible();
  }
  return request.aim == Aim::least_length ? by_lengths(context, request, decide)
                                          : with_ample_supplies(context, request, decide);
}

Answer answer_request(Chooser& chooser, const Request& request, Meter& meter) {
  const auto decide = [&](const Request& part) { return chooser.decide(part, meter); };
  return answer_by(chooser.context(), request, decide).answer();
}

Answer answer_pile(Chooser& chooser, Position position, Meter& meter) {
  try {
    return answer_request(chooser, chooser.context().request_for(position.pile, position.mover),
                          meter);
  } catch (const LimitError& error) {
    chooser.throw_with_reach(error, position.pile);
  }
}

Answer next_length_of(Chooser& chooser, Pile pile, Count moves, Meter& meter) {
  if (moves >= pile || chooser.context().question.plays != Question::Plays::of_lengths) {
    return std::nullopt;
  }
  Request request = chooser.context().request_for(pile);
  request.aim = Aim::least_length;
  request.min_moves = moves + 1;
  return answer_request(chooser, request, meter);
}

}  // namespace stones::detail
