#include "stones/solver.hpp"

#include <utility>

#include "choice/batch.hpp"
#include "solver/call.hpp"
#include "solver/nearest.hpp"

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

Solver::Solver(const Game& game, Limits limits, Question question)
    : state_(std::make_unique<State>(game, checked(std::move(limits)),
                                     checked(std::move(question)))) {}
Solver::Solver(const PartSet& parts, Limits limits, Question question)
    : Solver(Game({parts.move_set().value_or(detail::Terms::make_set({}))}), std::move(limits),
             std::move(question)) {
  state_->parts = parts;
  // No shortest play has a 0, and greedy never takes one.
  const Question::Plays plays = state_->question.plays;
  const bool may_take_zero =
      parts.has_zero() && plays != Question::Plays::shortest && plays != Question::Plays::greedy;
  state_->answers_by_bags = !parts.move_set() || may_take_zero;
  state_->counts_by_bags =
      state_->answers_by_bags || detail::PartTerms::of(parts).has_equal_takes();
  if (state_->answers_by_bags) {
    Call::run(*this, [](Call& call) { call.bags(); });  // It checks the question.
  }
}
Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

Answer Solver::fewest_moves(Pile pile) {
  Answer moves;
  const auto ask = [&](Call& call) {
    call.require_game("fewest_moves() knows");
    moves = call.answer(pile);
  };
  Call::run(*this, ask, true);
  return moves;
}

Answer Solver::answer(Pile pile) {
  Answer moves;
  Call::run(*this, [&](Call& call) { moves = call.answer(pile); });
  return moves;
}

void Solver::for_each_answer(std::span<const Pile> piles, const Visitor<Pile, Answer>& visit) {
  Call::run(*this, [&](Call& call) {
    if (call.state.answers_by_bags) {
      for (const Pile pile : piles) {
        call.meter.restart_clock();
        visit(pile, call.answer(pile));
      }
      return;
    }
    if (call.unit == 1) return detail::answer_batch(call.chooser, {piles, 0, visit}, call.meter);
    const std::vector<Pile> units = call.in_units(piles);
    auto next = piles.begin();
    const detail::VisitAnswer visit_whole = [&](Pile, Answer moves) {
      const Pile pile = *next++;
      visit(pile, pile % call.unit == 0 ? moves : std::nullopt);
    };
    detail::answer_batch(call.chooser, {units, 0, visit_whole}, call.meter);
  });
}

void Solver::for_each_block(Pile first, Pile last, const Visitor<const Block&>& visit) {
  Call::run_on_range(*this, first, last, [&](auto range) { range.for_each_block(visit); });
}

void Solver::census(Pile first, Pile last, const Visitor<const CensusRow&>& visit) {
  Call::run_on_range(*this, first, last, [&](auto range) { range.census(visit); });
}

void Solver::for_each_match(Pile first, Pile last, const Selection& selection,
                            const Visitor<std::span<const Match>>& visit) {
  Call::run_on_range(*this, first, last,
                     [&](auto range) { range.for_each_match(selection, visit); });
}

void Solver::for_each_record_batch(Pile first, Pile last,
                                   const Visitor<std::span<const Match>>& visit) {
  Call::run_on_range(*this, first, last, [&](auto range) { range.for_each_record_batch(visit); });
}

Sighting Solver::find(Landmark what, Pile first, std::optional<Pile> last) {
  Sighting sighting;
  Call::run(*this, [&](Call& call) {
    if (what == Landmark::greedy_fails) call.require_shortest("where greedy fails is");
    call.on_range(first, last.value_or(detail::max_u64), call.state.answers_by_bags,
                  call.next_pile(), [&](auto range) { sighting = range.find(what, !last); });
  });
  return sighting;
}

std::optional<Pile> Solver::looked_up_to() const noexcept {
  const Pile next = state_ ? state_->next_pile.load() : 0;
  return next == 0 ? std::nullopt : std::optional(next - 1);
}

std::optional<Play> Solver::best_play(Pile pile) {
  std::optional<Play> best;
  Call::run(*this, [&](Call& call) {
    call.for_each_play(pile, [&](Play play) { return !(best = std::move(play)); });
  });
  return best;
}

void Solver::for_each_best_play(Pile pile, const Visitor<const Play&>& visit) {
  Call::run(*this, [&](Call& call) {
    call.for_each_play(pile, [&](const Play& play) {
      visit(play);
      return true;
    });
  });
}

void Solver::for_each_count(std::span<const Pile> piles, const VisitCount& visit) {
  // No table of counts reaches this far, so each such pile gets the time limit to itself.
  const auto is_large = [](Pile pile) { return pile >= 1 << 27; };
  Call::run(*this, [&](Call& call) {
    if (call.state.counts_by_bags) {
      // So many piles repay a table for all of them.
      const Pile last = piles.size() >= 16 ? *std::max_element(piles.begin(), piles.end()) : 0;
      for (const Pile pile : piles) {
        call.meter.restart_clock();
        const auto [answer, plays] = call.count(pile, is_large(last) ? 0 : last);
        visit(pile, answer, plays);
      }
      return;
    }
    for (auto first = piles.begin(), end = first; first != piles.end(); first = end) {
      end = std::max(std::find_if(first, piles.end(), is_large), first + 1);
      call.meter.restart_clock();
      call.count_together({first, end}, visit);
    }
  });
}

void Solver::for_each_count(Pile first, Pile last, const VisitCount& visit) {
  Call::run_on_range(
      *this, first, last, [&](auto range) { range.for_each_count(visit); }, true);
}

std::optional<Reached> Solver::reach(Amount pile, Side side) {
  std::optional<Reached> reached;
  Call::run(*this, [&](Call& call) {
    reached = call.reach(pile, side);
    if (reached) call.state.time_for_total = {reached->total, call.meter.time_spent()};
  });
  return reached;
}

void Solver::for_each_reached(Pile first, Pile last, Side side,
                              const Visitor<Pile, const std::optional<Reached>&>& visit) {
  Call::run(*this, [&](Call& call) {
    detail::require_in_order(first, last);
    const State& state = call.state;
    detail::NearestSource source;
    source.reach = [&](Pile pile) { return call.reach(pile, side); };
    source.for_each_block = [&](Pile low, Pile high, const auto& gather) {
      call.on_range(low, high, state.answers_by_bags, call.unread_pile,
                    [&](auto range) { range.for_each_block(gather); });
    };
    source.wins = [&, has_costs = state.parts && state.parts->has_costs()](Count farther,
                                                                           Count nearer) {
      return has_costs &&
             (state.question.cost == Question::Cost::least ? farther < nearer : farther > nearer);
    };
    detail::Job::Stage stage(call.job, static_cast<double>(last - first) + 1);
    call.next_pile() = 0;
    detail::for_each_nearest(source, first, last, side,
                             [&](Pile pile, const std::optional<Reached>& reached) {
                               visit(pile, reached);
                               call.next_pile().store(std::min(pile, detail::max_u64 - 1) + 1,
                                                      std::memory_order_relaxed);
                               stage.advance(1);
                             });
  });
}

std::string Solver::count(Amount total) {
  std::string plays;
  Call::run(*this, [&](Call& call) {
    call.resume_clock(total);
    plays = call.count(total, total).second;
  });
  return plays;
}

std::optional<Bag> Solver::best_bag(Amount total) {
  std::optional<Bag> bag;
  Call::run(*this, [&](Call& call) {
    call.resume_clock(total);
    bag = call.bags().best_bag(total, call.meter);
  });
  return bag;
}

void Solver::for_each_best_bag(Amount total, const Visitor<const Bag&>& visit) {
  Call::run(*this, [&](Call& call) {
    call.resume_clock(total);
    call.bags().for_each_best_bag(total, call.meter, visit);
  });
}

std::optional<Opening> Solver::best_opening(Pile pile, std::size_t player) {
  std::optional<Opening> opening;
  Call::run(*this, [&](Call& call) {
    call.require_game("openings know");
    call.require_shortest("openings are");
    detail::require_player(player, call.state.divided.game.players());
    const Answer moves = call.answer(pile, player);
    if (!moves || pile == 0) return;
    const detail::Meter::Booking booking(call.meter, "play walk");
    detail::PlayWalk walk(call.chooser, {pile / call.unit, player}, *moves, call.meter);
    const Pile take = call.unit * walk.first_take();
    opening = {take, pile - take, *moves - 1, true};
  });
  return opening;
}

void Solver::for_each_opening(Pile pile, const Visitor<const Opening&>& visit) {
  Call::run(*this, [&](Call& call) {
    call.require_game("openings know");
    call.require_shortest("openings are");
    call.resume_clock(pile);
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
    if (call.state.parts && call.state.parts->has_zero()) visit({0, pile, fewest, false});
  });
}

std::vector<MethodWork> Solver::work_by_method() const {
  return state_ ? state_->work : std::vector<MethodWork>();
}

std::uint64_t Solver::peak_memory() const { return state_ ? state_->budget.peak() : 0; }

}  // namespace stones
