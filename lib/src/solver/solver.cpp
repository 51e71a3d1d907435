#include "stones/solver.hpp"

#include <atomic>
#include <map>
#include <string>
#include <utility>

#include "choice/batch.hpp"
#include "choice/pile_answer.hpp"
#include "counts/counter.hpp"
#include "plays/greedy_play.hpp"
#include "plays/play_walk.hpp"
#include "solver/common_divisor.hpp"
#include "solver/range_questions.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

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

Question checked(Question question) {
  const auto runs_backwards = [](Selection::Range range) { return range.least > range.most; };
  if ((question.plays == Question::Plays::of_lengths) == question.lengths.empty() ||
      std::any_of(question.lengths.begin(), question.lengths.end(), runs_backwards)) {
    throw InputError(
        "a question has lengths just if its plays are of_lengths, and none runs backwards");
  }
  if (question.modulus == 0) throw InputError("a modulus must be 1 or more");
  return question;
}

}  // namespace

struct Solver::State {
  State(const Game& rules, Limits chosen, Question question)
      : divided(detail::DividedGame::of(rules)),
        limits(checked(std::move(chosen))),
        budget(detail::countable_memory(limits)),
        chooser(divided.game, checked(std::move(question)), limits, budget) {}

  detail::DividedGame divided;
  Limits limits;
  detail::MemoryBudget budget;
  detail::Chooser chooser;
  std::optional<Match> latest;  // An answer and its plays are often asked for one after the other.
  std::atomic<bool> busy = false;
  std::atomic<Pile> next_pile = 0;
};

/// Holds the solver for the length of one question, whose clock it starts. Its piles are the
/// caller's.
struct Solver::Call {
  explicit Call(Solver& solver)
      : state(claim(solver)),
        unit(state.divided.unit),
        job(state.limits, &state.next_pile, unit),
        meter(job),
        chooser(state.chooser) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { state.busy = false; }

  detail::RangeQuestions range(Pile first, Pile last) {
    return {chooser, first, last, state.next_pile, meter};
  }

  Answer answer(Pile pile, std::size_t mover = 0) {
    if (pile % unit != 0) return std::nullopt;
    if (mover != 0) return detail::answer_pile(chooser, {pile / unit, mover}, meter);
    if (!state.latest || state.latest->pile != pile) {
      state.latest = {pile, detail::answer_pile(chooser, {pile / unit, 0}, meter)};
    }
    return state.latest->moves;
  }

  detail::Counter counter() {
    const Question& question = chooser.context().question;
    return {chooser, question.ordered, question.modulus, meter};
  }

  void require_shortest(const std::string& what) const {
    if (chooser.context().question.plays == Question::Plays::shortest) return;
    throw InputError(what + " only about the shortest plays");
  }

  static State& claim(Solver& solver) {
    if (!solver.state_) throw InputError("this solver has been moved from");
    if (solver.state_->busy.exchange(true)) throw InputError("a solver takes one call at a time");
    return *solver.state_;
  }

  State& state;
  Pile unit;
  detail::Job job;
  detail::Meter meter;
  detail::Chooser& chooser;
};

Solver::Solver(const Game& game, Limits limits) : Solver(game, std::move(limits), {}) {}
Solver::Solver(const Game& game, Limits limits, Question question)
    : state_(std::make_unique<State>(game, std::move(limits), std::move(question))) {}
Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

Answer Solver::fewest_moves(Pile pile) { return Call(*this).answer(pile); }

void Solver::for_each_answer(std::span<const Pile> piles,
                             const std::function<void(Pile, Answer)>& visit) {
  Call call(*this);
  const auto start_meter = [&] { return detail::Meter(call.job); };
  if (call.unit == 1) return detail::answer_batch(call.chooser, {piles, 0, start_meter, visit});

  // A pile that is no multiple of the unit goes in as 0, which costs nothing, and keeps its place.
  std::vector<Pile> units;
  units.reserve(piles.size());
  for (const Pile pile : piles) units.push_back(pile % call.unit == 0 ? pile / call.unit : 0);
  auto next = piles.begin();
  const detail::VisitAnswer visit_whole = [&](Pile, Answer moves) {
    const Pile pile = *next++;
    visit(pile, pile % call.unit == 0 ? moves : std::nullopt);
  };
  detail::answer_batch(call.chooser, {units, 0, start_meter, visit_whole});
}

void Solver::for_each_block(Pile first, Pile last, const std::function<void(const Block&)>& visit) {
  Call(*this).range(first, last).for_each_block(visit);
}

void Solver::census(Pile first, Pile last, const std::function<void(const CensusRow&)>& visit) {
  Call(*this).range(first, last).census(visit);
}

void Solver::for_each_match(Pile first, Pile last, const Selection& selection,
                            const std::function<void(std::span<const Match>)>& visit) {
  Call(*this).range(first, last).for_each_match(selection, visit);
}

void Solver::for_each_record(Pile first, Pile last, const std::function<void(Pile, Count)>& visit) {
  for_each_record_batch(first, last, [&](std::span<const Match> records) {
    for (const auto& [pile, moves] : records) visit(pile, moves.value_or(0));
  });
}

void Solver::for_each_record_batch(Pile first, Pile last,
                                   const std::function<void(std::span<const Match>)>& visit) {
  Call(*this).range(first, last).for_each_record_batch(visit);
}

Sighting Solver::find(Landmark what, Pile first, std::optional<Pile> last) {
  Call call(*this);
  if (what == Landmark::greedy_fails) call.require_shortest("where greedy fails is");
  return call.range(first, last.value_or(detail::max_u64)).find(what, !last);
}

std::optional<Pile> Solver::looked_up_to() const noexcept {
  const Pile next = state_ ? state_->next_pile.load() : 0;
  return next == 0 ? std::nullopt : std::optional(next - 1);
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
  const Pile units = pile / call.unit;
  for (Answer moves = call.answer(pile); moves;
       moves = detail::next_length_of(call.chooser, units, *moves, call.meter)) {
    if (call.chooser.context().aim == detail::Aim::greedy) {
      visit(detail::tally_greedy(call.state.divided.game, units, call.state.budget.available(),
                                 call.meter)
                .play);
      return;
    }
    for (detail::PlayWalk plays(call.chooser, {units, 0}, *moves, call.meter); plays.next();
         call.meter.check()) {
      if (!visit(plays.play())) return;
    }
  }
}

Count Solver::count_best_plays(Pile pile) {
  Call call(*this);
  const Match match{pile / call.unit, call.answer(pile)};
  std::optional<Count> count;
  detail::Counter(call.chooser, false, std::nullopt, call.meter)
      .count({&match, 1},
             [&](const Match&, std::string_view plays) { count = detail::plain_value(plays); });
  if (!count) {
    throw LimitError(LimitError::Cause::overflow, "there are more than 2^64-1 best plays");
  }
  return *count;
}

void Solver::for_each_count(std::span<const Pile> piles, const VisitCount& visit) {
  Call call(*this);
  // Small piles are counted together, in ascending order, since one table may serve them all.
  while (!piles.empty()) {
    const auto is_large = [](Pile pile) { return pile >= detail::tuning::counted_alone_from; };
    const std::span together(
        piles.begin(),
        std::max(std::find_if(piles.begin(), piles.end(), is_large), piles.begin() + 1));
    call.meter = detail::Meter(call.job);
    std::map<Pile, std::pair<Answer, std::string>> results;
    for (const Pile pile : together) results[pile] = {std::nullopt, "0"};
    std::vector<Match> matches;
    for (const auto& [pile, result] : results) {
      if (pile % call.unit == 0) matches.push_back({pile / call.unit, call.answer(pile)});
    }
    std::size_t visited = 0;
    const auto visit_up_to = [&](Pile done) {
      for (; visited < together.size() && together[visited] <= done; ++visited) {
        const auto& [moves, plays] = results[together[visited]];
        visit(together[visited], moves, plays);
      }
    };
    call.counter().count(matches, [&](const Match& match, std::string_view plays) {
      results[match.pile * call.unit] = {match.moves, std::string(plays)};
      visit_up_to(match.pile * call.unit);
    });
    visit_up_to(detail::max_u64);
    piles = piles.subspan(together.size());
  }
}

void Solver::for_each_count(Pile first, Pile last, const VisitCount& visit) {
  Call call(*this);
  detail::Counter counter = call.counter();
  call.range(first, last).for_each_count(counter, visit);
}

std::optional<Opening> Solver::best_opening(Pile pile, std::size_t player) {
  Call call(*this);
  call.require_shortest("openings are");
  detail::require_player(player, call.state.divided.game.players());
  const Answer moves = call.answer(pile, player);
  if (!moves || pile == 0) return std::nullopt;
  const Pile take =
      call.unit *
      detail::PlayWalk(call.chooser, {pile / call.unit, player}, *moves, call.meter).first_take();
  return Opening{take, pile - take, *moves - 1, true};
}

void Solver::for_each_opening(Pile pile, const std::function<void(const Opening&)>& visit) {
  Call call(*this);
  call.require_shortest("openings are");
  const detail::GameContext& context = call.chooser.context();
  const Answer fewest = call.answer(pile);
  const Pile units = pile / call.unit;
  const MoveSet& takes = context.game.moves(0);
  for (auto take = takes.largest_up_to(units); take; take = takes.largest_up_to(*take - 1)) {
    detail::Stocks stocks;
    stocks[0] = {detail::max_u64, *take, 1};
    detail::Request rest{units - *take, 1 % context.game.players()};
    rest.respects_supplies = context.supplies.may_bind(units);
    rest.stocks = rest.respects_supplies ? &stocks : nullptr;
    const Answer after =
        fewest ? detail::answer_request(call.chooser, rest, call.meter) : std::nullopt;
    visit({*take * call.unit, pile - *take * call.unit, after, after && *after + 1 == fewest});
    call.meter.tick(64);
  }
}

}  // namespace stones
