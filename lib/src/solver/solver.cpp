#include "stones/solver.hpp"

#include <atomic>
#include <string>
#include <utility>

#include "hunts/hunt.hpp"
#include "hunts/landmarks.hpp"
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

}  // namespace

struct Solver::State {
  State(Game rules, Limits chosen)
      : game(std::move(rules)),
        limits(checked(std::move(chosen))),
        budget(detail::countable_memory(limits)),
        chooser(game, limits, budget) {}

  Game game;
  Limits limits;
  detail::MemoryBudget budget;
  detail::Chooser chooser;
  Match latest{0, 0};  // An answer and its plays are often asked for one after the other.
  std::atomic<bool> busy = false;
  std::atomic<Pile> next_pile = 0;
};

/// Holds the solver for the length of one question, whose clock it starts.
struct Solver::Call {
  explicit Call(Solver& solver)
      : state(claim(solver)),
        job(state.limits, &state.next_pile),
        meter(job),
        chooser(state.chooser) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { state.busy = false; }

  void begin_range(Pile first, Pile last) const {
    if (first > last) {
      throw InputError("the range from " + std::to_string(first) + " to " + std::to_string(last) +
                       " runs backwards");
    }
    state.next_pile = 0;
  }

  void for_each_block(Pile first, Pile last, const detail::VisitBlock& visit) {
    begin_range(first, last);
    detail::answer_range(chooser, first, last, meter, [&](const Block& block) {
      visit(block);
      job.reach(block.last());
    });
  }

  Answer fewest(Pile pile) {
    if (state.latest.pile != pile) state.latest = {pile, detail::answer_pile(chooser, pile, meter)};
    return state.latest.moves;
  }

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
  Call(*this).for_each_block(first, last, visit);
}

void Solver::census(Pile first, Pile last, const std::function<void(const CensusRow&)>& visit) {
  Call call(*this);
  detail::Census census(call.state.game, &call.state.budget, visit);
  call.for_each_block(first, last, [&](const Block& block) { census.add(block); });
  census.finish();
}

void Solver::for_each_match(Pile first, Pile last, const Selection& selection,
                            const std::function<void(std::span<const Match>)>& visit) {
  Call call(*this);
  call.begin_range(first, last);
  detail::Hunt::Wanted hull{detail::max_u64, 0, selection.impossible};
  for (const auto& [least, most] : selection.moves) {
    hull = {std::min(hull.least, least), std::max(hull.most, most), hull.impossible};
  }
  std::vector<Match> selected;
  detail::Hunt(call.chooser, call.meter, hull, [&](std::span<const Match> found) {
    selected.clear();
    std::copy_if(found.begin(), found.end(), std::back_inserter(selected),
                 [&](const Match& match) { return selection.holds(match.moves); });
    if (!selected.empty()) visit(selected);
    return true;
  }).run(first, last);
}

void Solver::for_each_record(Pile first, Pile last, const std::function<void(Pile, Count)>& visit) {
  Call call(*this);
  call.begin_range(first, last);
  detail::find_records(call.chooser, first, last, call.meter, visit);
}

Sighting Solver::find(Landmark what, Pile first, std::optional<Pile> last) {
  Call call(*this);
  call.begin_range(first, last.value_or(first));
  return detail::find_landmark(call.chooser, what, first, last, call.meter);
}

std::optional<Pile> Solver::looked_up_to() const noexcept {
  const Pile next = state_ ? state_->next_pile.load() : 0;
  return next == 0 ? std::nullopt : std::optional(next - 1);
}

std::optional<Opening> Solver::best_opening(Pile pile, std::size_t player) {
  Call call(*this);
  detail::require_player(player, call.state.game.players());
  std::optional<detail::PlayWalk> plays = call.plays(pile, player);
  if (!plays || pile == 0) return std::nullopt;
  const Pile take = plays->first_take();
  return Opening{take, pile - take, plays->moves() - 1, true};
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
