#include "stones/solver.hpp"

#include <atomic>
#include <string>
#include <utility>

#include "plays/play_count.hpp"
#include "plays/play_walk.hpp"
#include "solver/census.hpp"
#include "solver/chooser.hpp"
#include "solver/many_piles.hpp"
#include "stones/errors.hpp"

namespace stones {
namespace {

Limits checked(Limits limits) {
  if (limits.max_memory < 1 << 20) throw InputError("the memory limit must be 1 MiB or more");
  if (limits.threads == 0) throw InputError("the number of threads must be 1 or more");
  if (limits.time_limit && !(limits.time_limit->count() > 0)) {
    throw InputError("the time limit must be positive");
  }
  return limits;
}

void require_ascending(Pile first, Pile last) {
  if (first > last) {
    throw InputError("the range from " + std::to_string(first) + " to " + std::to_string(last) +
                     " runs backwards");
  }
}

}  // namespace

struct Solver::State {
  State(Game rules, Limits chosen)
      : game(std::move(rules)),
        limits(checked(std::move(chosen))),
        budget(limits.max_memory),
        chooser(game, limits, budget) {}

  Game game;
  Limits limits;
  detail::MemoryBudget budget;
  detail::Chooser chooser;
  std::atomic<bool> busy = false;
};

/// Holds the solver for the length of one question, whose clock it starts.
struct Solver::Call {
  explicit Call(Solver& solver)
      : state(claim(solver)), job(state.limits), meter(job), chooser(state.chooser) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { state.busy = false; }

  Answer fewest(Pile pile) { return detail::answer_pile(chooser, pile, meter); }

  /// The best plays of `pile`, if it has any.
  std::optional<detail::PlayWalk> plays(Pile pile, std::size_t mover = 0) {
    const Answer moves =
        mover == 0 ? fewest(pile) : chooser.fewest(chooser.shop().ask(pile, mover), meter);
    if (!moves) return std::nullopt;
    return detail::PlayWalk(
        chooser.shop(), {pile, mover}, *moves, meter,
        [this](const auto& question) { return chooser.fewest(question, meter); });
  }

  static State& claim(Solver& solver) {
    if (!solver.state_) throw InputError("this solver has been moved from");
    if (solver.state_->busy.exchange(true)) throw InputError("a solver takes one call at a time");
    return *solver.state_;
  }

  State& state;
  detail::Job job;
  detail::Meter meter;
  detail::Chooser& chooser;
};

Solver::Solver(const Game& game, Limits limits)
    : state_(std::make_unique<State>(game, std::move(limits))) {}
Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

Answer Solver::fewest_moves(Pile pile) {
  Call call(*this);
  return call.fewest(pile);
}

void Solver::for_each_answer(std::span<const Pile> piles,
                             const std::function<void(Pile, Answer)>& visit) {
  Call call(*this);
  detail::answer_batch(call.chooser, piles, call.job, visit);
}

void Solver::for_each_block(Pile first, Pile last, const std::function<void(const Block&)>& visit) {
  require_ascending(first, last);
  Call call(*this);
  detail::answer_range(call.chooser, first, last, call.meter, visit);
}

void Solver::census(Pile first, Pile last, const std::function<void(const CensusRow&)>& visit) {
  require_ascending(first, last);
  Call call(*this);
  detail::Census census(call.state.game, &call.state.budget, visit);
  detail::answer_range(call.chooser, first, last, call.meter,
                       [&](const Block& block) { census.add(block); });
  census.finish();
}

std::optional<Play> Solver::best_play(Pile pile) {
  std::optional<Play> best;
  for_each_best_play(pile, [&](const Play& play) {
    best = play;
    return false;
  });
  return best;
}

void Solver::for_each_best_play(Pile pile, const std::function<bool(const Play&)>& visit) {
  Call call(*this);
  std::optional<detail::PlayWalk> plays = call.plays(pile);
  while (plays && plays->next() && visit(plays->play())) call.meter.check();
}

Count Solver::count_best_plays(Pile pile) {
  Call call(*this);
  std::optional<detail::PlayWalk> plays = call.plays(pile);
  return plays ? detail::count_plays(*plays, call.state.budget, call.meter) : 0;
}

void Solver::for_each_opening(Pile pile, const std::function<void(const Opening&)>& visit) {
  Call call(*this);
  const Game& game = call.state.game;
  const Answer fewest = call.fewest(pile);
  const MoveSet& takes = game.moves(0);
  for (auto take = takes.largest_up_to(pile); take; take = takes.largest_up_to(*take - 1)) {
    detail::Stocks stocks;
    stocks[0] = {detail::max_u64, *take, 1};
    const bool supplied = call.chooser.shop().supplies.may_bind(pile);
    const Answer after = call.chooser.fewest({.pile = pile - *take,
                                              .mover = 1 % game.players(),
                                              .supplied = supplied,
                                              .stocks = supplied ? &stocks : nullptr},
                                             call.meter);
    visit({*take, pile - *take, after, after && *after + 1 == fewest});
    call.meter.tick(64);
  }
}

}  // namespace stones
