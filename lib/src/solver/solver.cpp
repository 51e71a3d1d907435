#include "stones/solver.hpp"

#include <atomic>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "bags/bag_questions.hpp"
#include "choice/batch.hpp"
#include "choice/pile_answer.hpp"
#include "counts/counter.hpp"
#include "plays/play_walk.hpp"
#include "plays/tallies.hpp"
#include "rules/common_divisor.hpp"
#include "solver/bag_ranges.hpp"
#include "solver/nearest.hpp"
#include "solver/range_questions.hpp"
#include "stones/greedy.hpp"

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

void require_in_order(Pile first, Pile last) {
  if (first <= last) return;
  throw InputError("the range from " + std::to_string(first) + " to " + std::to_string(last) +
                   " runs backwards");
}

}  // namespace

namespace detail {

/// The engines for one question, with all that they have built. They serve one call at a time.
struct Engines {
  Engines(const Game& game, const Question& question, const Limits& limits, MemoryBudget& budget)
      : chooser(game, question, limits, budget) {}

  Chooser chooser;
  std::optional<BagQuestions> bags;
  std::optional<Match> latest;  // An answer and its plays are often asked for one after the other.
  bool is_busy = false;
};

}  // namespace detail

struct Solver::State {
  State(const Game& rules, Limits chosen, Question asked)
      : divided(detail::DividedGame::of(rules)),
        limits(checked(std::move(chosen))),
        question(checked(std::move(asked))),
        budget(detail::countable_memory(limits)) {}

  /// A visitor's question gets engines of its own, since the others are at work.
  detail::Engines& idle_engines(const Question& asked) {
    for (detail::Engines& one : engines) {
      if (!one.is_busy && one.chooser.context().question.plays == asked.plays) return one;
    }
    return engines.emplace_back(divided.game, asked, limits, budget);
  }

  detail::DividedGame divided;  // With signs or costs it has no takes, and no engine is asked.
  std::optional<PartSet> parts;
  bool answers_by_bags = false;
  bool counts_by_bags = false;
  Limits limits;
  Question question;
  detail::MemoryBudget budget;
  std::list<detail::Engines> engines;
  std::vector<MethodWork> work;
  std::recursive_mutex caller;
  std::atomic<Pile> next_pile = 0;
  unsigned calls = 0;
};

/// Holds the solver for the length of one question, whose clock it starts. Here the caller's piles
/// become those of the divided game, and plays and errors are scaled back.
struct Solver::Call {
  template <class Ask>
  static void run(Solver& solver, const Ask& ask, bool is_about_fewest = false) {
    if (!solver.state_) throw InputError("this solver has been moved from");
    State& state = *solver.state_;
    const std::unique_lock lock(state.caller, std::try_to_lock);
    if (!lock) throw InputError("a solver serves one thread at a time");
    const bool needs_other = is_about_fewest && state.question.plays != Question::Plays::shortest;
    Call call{state, needs_other ? state.idle_engines({}) : state.idle_engines(state.question)};
    call.engines.is_busy = true;
    ++state.calls;
    const detail::OnExit end([&] {
      call.engines.is_busy = false;
      --state.calls;
      for (const MethodWork& done : call.meter.work()) detail::add_work(state.work, done);
    });
    try {
      ask(call);
    } catch (const detail::VisitEnded&) {
      return;
    } catch (const detail::OutOfReach& error) {
      LimitError::Message message = error.message();
      for (Pile& pile : message.piles) pile *= call.unit;  // None is above the caller's.
      throw LimitError(error.cause(), message, error.reach().value_or(0) * call.unit);
    }
  }

  detail::BagQuestions& bags() {
    if (!state.parts) throw InputError("only a solver of a PartSet has bags");
    if (engines.bags) return *engines.bags;
    return engines.bags.emplace(*state.parts, state.question,
                                detail::BagTools{state.limits, state.budget});
  }

  /// Calls ask(range), with whatever answers the questions about first..last.
  template <class Ask>
  void on_range(Pile first, Pile last, bool by_bags, std::atomic<Pile>& next_pile, const Ask& ask) {
    require_in_order(first, last);
    next_pile = 0;
    by_bags ? ask(detail::BagRanges(bags(), first, last, next_pile, meter))
            : ask(detail::RangeQuestions(chooser, unit, first, last, next_pile, meter));
  }

  template <class Ask>
  static void run_on_range(Solver& solver, Pile first, Pile last, const Ask& ask,
                           bool counts = false) {
    run(solver, [&](Call& call) {
      call.on_range(first, last, counts ? call.state.counts_by_bags : call.state.answers_by_bags,
                    call.next_pile(), ask);
    });
  }

  std::atomic<Pile>& next_pile() { return state.calls == 1 ? state.next_pile : unread_pile; }

  std::optional<Reached> reach(Amount pile, Side side) {
    if (detail::size_of(pile) > detail::max_u64)
      throw InputError("a pile's size must be at most 2^64-1");
    if (state.answers_by_bags) return bags().reach(pile, side, meter);
    if (pile < 0 && side != Side::at_least) return std::nullopt;
    std::optional<Pile> total = static_cast<Pile>(std::max<Amount>(pile, 0));
    if (side != Side::exactly) {
      const bool is_open = side == Side::at_least;
      on_range(
          is_open ? *total : 0, is_open ? detail::max_u64 : *total, false, unread_pile,
          [&](auto range) {
            total =
                range.find(is_open ? Landmark::first_possible : Landmark::last_possible, is_open)
                    .pile;
          });
    }
    const Answer moves = total ? answer(*total) : std::nullopt;
    return moves ? std::optional(Reached{*total, *moves}) : std::nullopt;
  }

  Answer answer(Pile pile, std::size_t mover = 0) {
    if (state.answers_by_bags) {
      const std::optional<Reached> reached = bags().reach(pile, Side::exactly, meter);
      return reached ? Answer{reached->answer} : std::nullopt;
    }
    if (pile % unit != 0) return std::nullopt;
    if (mover != 0) return detail::answer_pile(chooser, {pile / unit, mover}, meter);
    if (!engines.latest || engines.latest->pile != pile) {
      engines.latest = {pile, detail::answer_pile(chooser, {pile / unit, 0}, meter)};
    }
    return engines.latest->moves;
  }

  /// Visits the best plays while `visit` returns true.
  void for_each_play(Pile pile, const std::function<bool(Play)>& visit) {
    require_game("a Play has");
    const auto visit_scaled = [&](Play play) {
      return visit(detail::Tallies::scaled(std::move(play), unit));
    };
    const detail::Meter::Booking booking(meter, "play walk");
    for (Answer moves = answer(pile); moves;
         moves = detail::next_length_of(chooser, pile / unit, *moves, meter)) {
      if (chooser.context().aim == detail::Aim::greedy) {
        Limits left = state.limits;
        left.max_memory = state.budget.available();
        visit_scaled(greedy_play(state.divided.game, pile / unit, left).play);
        return;
      }
      for (detail::PlayWalk plays(chooser, {pile / unit, 0}, *moves, meter); plays.next();
           meter.check()) {
        if (!visit_scaled(plays.play())) return;
      }
    }
  }

  /// Small piles are counted together, in ascending order, since one table may serve them all.
  void count_together(std::span<const Pile> piles, const VisitCount& visit) {
    meter.restart_clock();
    std::map<Pile, std::pair<Answer, std::string>> results;
    for (const Pile pile : piles) results[pile] = {std::nullopt, "0"};
    std::vector<Match> matches;
    for (const auto& [pile, result] : results) {
      if (pile % unit == 0) matches.push_back({pile / unit, answer(pile)});
    }
    const auto visit_up_to = [&](Pile done) {
      for (; !piles.empty() && piles[0] <= done; piles = piles.subspan(1)) {
        visit(piles[0], results[piles[0]].first, results[piles[0]].second);
      }
    };
    detail::Counter(chooser, meter).count(matches, [&](const Match& match, std::string_view plays) {
      results[match.pile * unit] = {match.moves, std::string(plays)};
      visit_up_to(match.pile * unit);
    });
    visit_up_to(detail::max_u64);
  }

  std::pair<Answer, std::string> count(Amount total) {
    std::pair<Answer, std::string> result{std::nullopt, "0"};
    if (state.counts_by_bags) {
      bags().require_countable();
      const std::optional<Reached> reached = bags().reach(total, Side::exactly, meter);
      if (reached) result = {reached->answer, bags().count(*reached, false, meter)};
    } else if (const auto pile = static_cast<Pile>(total); pile == total) {
      count_together({&pile, 1}, [&](Pile, Answer moves, std::string_view plays) {
        result = {moves, std::string(plays)};
      });
    }
    return result;
  }

  void require_game(const std::string& what) const {
    if (state.answers_by_bags) throw InputError(what + " no negative takes or costs");
  }

  void require_shortest(const std::string& what) const {
    if (state.question.plays == Question::Plays::shortest) return;
    throw InputError(what + " only about the shortest plays");
  }

  State& state;
  detail::Engines& engines;
  detail::Chooser& chooser = engines.chooser;
  Pile unit = state.divided.unit;
  detail::Job job{state.limits};
  detail::Meter meter{job};
  std::atomic<Pile> unread_pile = 0;
};

Solver::Solver(const Game& game, Limits limits, Question question)
    : state_(std::make_unique<State>(game, std::move(limits), std::move(question))) {}
Solver::Solver(const PartSet& parts, Limits limits, Question question)
    : Solver(Game({parts.move_set().value_or(detail::Terms::make_set({}))}), std::move(limits),
             std::move(question)) {
  state_->parts = parts;
  state_->answers_by_bags = !parts.move_set();
  state_->counts_by_bags = !parts.move_set() || detail::PartTerms::of(parts).has_equal_takes();
  if (state_->answers_by_bags)
    Call::run(*this, [](Call& call) { call.bags(); });  // It checks the question.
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
    // A pile that is no multiple of the unit keeps its place as 0, which costs nothing.
    std::vector<Pile> units;
    units.reserve(piles.size());
    for (const Pile pile : piles) units.push_back(pile % call.unit == 0 ? pile / call.unit : 0);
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
  const auto is_large = [](Pile pile) { return pile >= 1 << 24; };
  Call::run(*this, [&](Call& call) {
    if (call.state.counts_by_bags) {
      for (const Pile pile : piles) {
        call.meter.restart_clock();
        const auto [answer, plays] = call.count(pile);
        visit(pile, answer, plays);
      }
      return;
    }
    for (auto first = piles.begin(), end = first; first != piles.end(); first = end) {
      end = std::max(std::find_if(first, piles.end(), is_large), first + 1);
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
  Call::run(*this, [&](Call& call) { reached = call.reach(pile, side); });
  return reached;
}

void Solver::for_each_reached(Pile first, Pile last, Side side,
                              const Visitor<Pile, const std::optional<Reached>&>& visit) {
  Call::run(*this, [&](Call& call) {
    require_in_order(first, last);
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
  Call::run(*this, [&](Call& call) { plays = call.count(total).second; });
  return plays;
}

std::optional<Bag> Solver::best_bag(Amount total) {
  std::optional<Bag> bag;
  Call::run(*this, [&](Call& call) { bag = call.bags().best_bag(total, call.meter); });
  return bag;
}

void Solver::for_each_best_bag(Amount total, const Visitor<const Bag&>& visit) {
  Call::run(*this, [&](Call& call) { call.bags().for_each_best_bag(total, call.meter, visit); });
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
  });
}

std::vector<MethodWork> Solver::work_by_method() const {
  return state_ ? state_->work : std::vector<MethodWork>();
}

}  // namespace stones
