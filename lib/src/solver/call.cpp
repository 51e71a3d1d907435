#include "solver/call.hpp"

#include "bags/bag_answerer.hpp"
#include "duels/duel_answerer.hpp"
#include "games/game_answerer.hpp"
#include "plays/tallies.hpp"
#include "solver/sides.hpp"

namespace stones {

Solver::State::Slot& Solver::State::idle_slot(const Question& asked, detail::Use use) {
  auto known = std::find_if(routes.begin(), routes.end(), [&](const auto& one) {
    return std::get<Question>(one) == asked && std::get<detail::Use>(one) == use;
  });
  if (known == routes.end()) {
    known = routes.emplace(known, asked, use, detail::Route::of(divided.game, asked, use));
  }
  const auto& route = std::get<detail::Route>(*known);
  for (Slot& slot : slots) {
    if (!slot.is_busy && slot.route == route) return slot;
  }
  std::unique_ptr<detail::Answerer> answerer;
  if (asked.duel != Question::Duel::none) {
    answerer = std::make_unique<detail::DuelAnswerer>(divided.game, asked, limits, budget);
  } else if (route.is_by_bags) {
    answerer = std::make_unique<detail::BagAnswerer>(divided.game.moves(0), route.question, limits,
                                                     budget);
  } else {
    answerer = std::make_unique<detail::GameAnswerer>(divided.game, route.question, limits, budget);
  }
  return slots.emplace_back(Slot{route, std::move(answerer)});
}

Solver::State& Solver::Call::state_of(const Solver& solver) {
  if (!solver.state_) throw InputError("this solver has been moved from");
  return *solver.state_;
}

Question Solver::Call::about_moves(const Solver& solver, Question question) {
  if (state_of(solver).divided.game.moves(0).has_costs()) question.cost = Question::Cost::ignored;
  question.duel = Question::Duel::none;
  return question;
}

void Solver::Call::run(Solver& solver, detail::Use use, const std::function<void(Call&)>& ask,
                       const std::optional<Question>& other) {
  State& state = state_of(solver);
  const std::unique_lock lock(state.caller, std::try_to_lock);
  if (!lock) throw InputError("a solver serves one thread at a time");
  const Question& question = other ? *other : state.question;
  State::Slot& slot = state.idle_slot(question, use);
  Call call{state,
            *slot.answerer,
            {state.divided.unit, slot.route.cost_per_move.value_or(1)},
            question.side};
  slot.is_busy = true;
  ++state.calls;
  const detail::OnExit end([&] {
    slot.is_busy = false;
    --state.calls;
    for (const MethodWork& done : call.meter.work()) detail::add_work(state.work, done);
  });
  try {
    ask(call);
  } catch (const detail::VisitEnded&) {
    return;
  } catch (const detail::OutOfReach& error) {
    LimitError::Message message = error.message();
    for (Pile& pile : message.piles) {
      pile = detail::clamp_to_u64(detail::Wide{pile} * call.scale.unit);
    }
    throw LimitError(error.cause(), message, error.reach().value_or(0) * call.scale.unit);
  }
}

void Solver::Call::run_on_range(Solver& solver, Pile first, Pile last,
                                const std::function<void(detail::RangeQuestions&)>& ask) {
  run(solver, detail::Use::answer, [&](Call& call) {
    detail::AnswersOfRows on_a_side(call.answerer, call.scale.unit, call.side,
                                    [&](Pile low, Pile high, const auto& visit) {
                                      call.for_each_row(low, high, false, visit);
                                    });
    const bool is_exact = call.side == Side::exactly;
    detail::RangeQuestions range(is_exact ? call.answerer : on_a_side,
                                 is_exact ? call.scale : detail::Scale{}, first, last,
                                 call.next_pile(), call.meter);
    ask(range);
  });
}

std::optional<Amount> Solver::Call::in_units(Amount pile) const {
  if (detail::size_of(pile) > detail::max_u64) {
    throw InputError("a pile's size must be at most 2^64-1");
  }
  if (scale.unit == 1) return pile;
  const Amount rest = (pile % scale.unit + scale.unit) % scale.unit;
  if (rest != 0 && side == Side::exactly) return std::nullopt;
  return (pile - rest) / scale.unit + (rest != 0 && side == Side::at_least ? 1 : 0);
}

Answer Solver::Call::answer(Amount pile) {
  const std::optional<Amount> units = in_units(pile);
  return units ? scale.of(answerer.answer(*units, side, meter)) : std::nullopt;
}

std::optional<detail::Reached> Solver::Call::reach(Amount pile) {
  const std::optional<Amount> units = in_units(pile);
  const std::optional<detail::Reached> reached =
      units ? answerer.reach(*units, side, meter) : std::nullopt;
  if (reached && detail::size_of(reached->total) * scale.unit > detail::max_u64) {
    detail::reject_overflow();
  }
  return reached;
}

Row Solver::Call::row(Amount pile, bool counts) {
  const std::optional<detail::Reached> reached = reach(pile);
  if (!reached) return {pile, pile, std::nullopt, counts ? "0" : ""};
  Row row{pile, reached->total * scale.unit, scale.of(reached->answer)};
  if (counts) {
    std::string room;
    row.count =
        detail::Counter(detail::as_counting(answerer), meter).count_one(*reached).spell(0, room);
  }
  return row;
}

void Solver::Call::for_each_row(Pile first, Pile last, bool counts,
                                const std::function<void(Row&)>& visit) {
  const auto exact_rows = [&](Pile low, Pile high, const std::function<void(Row&)>& gather) {
    detail::RangeQuestions(answerer, scale, low, high, unread_pile, meter)
        .for_each_row(counts, gather);
  };
  if (side == Side::exactly) return exact_rows(first, last, visit);
  const bool costs_decide =
      state.divided.game.moves(0).has_costs() && state.question.cost != Question::Cost::ignored;
  const detail::SideRows rows{side, costs_decide ? state.question.cost : Question::Cost::ignored,
                              counts, exact_rows, [&](Pile pile) { return row(pile, counts); }};
  rows.for_each(first, last, visit);
}

void Solver::Call::for_each_play(Amount pile, bool all,
                                 const std::function<void(const Play&)>& visit) {
  const std::optional<detail::Reached> reached = reach(pile);
  if (!reached) return;
  // A play whose parts were not listed has takes of one cost, or none at all.
  const MoveSet& set = state.divided.game.moves(0);
  const auto cost = set.has_costs()
                        ? std::optional(detail::PartTerms::of(set)->common_cost().value_or(0))
                        : std::nullopt;
  answerer.for_each_play(*reached, all, meter, [&](Play play) {
    visit(detail::Tallies::scaled(std::move(play), scale.unit, cost));
  });
}

std::vector<Pile> Solver::Call::in_units(std::span<const Pile> piles) const {
  std::vector<Pile> units;
  units.reserve(piles.size());
  for (const Pile pile : piles) units.push_back(pile % scale.unit == 0 ? pile / scale.unit : 0);
  return units;
}

}  // namespace stones
