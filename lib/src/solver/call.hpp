#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <string>
#include <utility>

#include "bags/bag_questions.hpp"
#include "choice/pile_answer.hpp"
#include "counts/counter.hpp"
#include "plays/play_walk.hpp"
#include "plays/tallies.hpp"
#include "rules/common_divisor.hpp"
#include "solver/bag_ranges.hpp"
#include "solver/range_questions.hpp"
#include "stones/greedy.hpp"
#include "stones/solver.hpp"

// What a Solver keeps, and how one call uses it.
namespace stones {

namespace detail {

inline void require_in_order(Pile first, Pile last) {
  if (first <= last) return;
  throw InputError("the range from " + std::to_string(first) + " to " + std::to_string(last) +
                   " runs backwards");
}

/// The engines for one question, with all that they have built. They serve one call at a time.
struct Engines {
  Engines(const Game& game, const Question& question, const Limits& limits, MemoryBudget& budget)
      : chooser(game, question, limits, budget) {}

  Chooser chooser;
  KeptCounts counts;
  std::optional<BagQuestions> bags;
  // Of the divided game. An answer and its plays are often asked for one after the other.
  std::optional<Match> latest;
  bool is_busy = false;
};

}  // namespace detail

struct Solver::State {
  State(const Game& rules, Limits chosen, Question asked)
      : divided(detail::DividedGame::of(rules)),
        limits(std::move(chosen)),
        question(std::move(asked)),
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
  std::pair<Amount, detail::Meter::Duration> time_for_total;  // Of the latest reach().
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
    detail::require_in_order(first, last);
    next_pile = 0;
    by_bags
        ? ask(detail::BagRanges(bags(), first, last, next_pile, meter))
        : ask(detail::RangeQuestions(chooser, engines.counts, unit, first, last, next_pile, meter));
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

  /// One time limit covers the search for a total and the next question about its plays.
  void resume_clock(Amount total) {
    const auto [latest, time] = std::exchange(state.time_for_total, {});
    if (latest == total) meter.restart_clock(time);
  }

  std::optional<Reached> reach(Amount pile, Side side) {
    if (detail::size_of(pile) > detail::max_u64) {
      throw InputError("a pile's size must be at most 2^64-1");
    }
    if (state.answers_by_bags) return bags().reach(pile, side, meter);
    if (pile < 0 && side != Side::at_least) return std::nullopt;
    std::optional<Pile> total = static_cast<Pile>(std::max<Amount>(pile, 0));
    if (side != Side::exactly) total = nearest_possible(*total, side == Side::at_least);
    const Answer moves = total ? answer(*total) : std::nullopt;
    return moves ? std::optional(Reached{*total, *moves}) : std::nullopt;
  }

  std::optional<Pile> nearest_possible(Pile pile, bool is_upwards) try {
    detail::RangeQuestions range(chooser, engines.counts, unit, is_upwards ? pile : 0,
                                 is_upwards ? detail::max_u64 : pile, unread_pile, meter);
    return range.find(is_upwards ? Landmark::first_possible : Landmark::last_possible, is_upwards)
        .pile;
  } catch (const LimitError& error) {
    if (error.cause() != LimitError::Cause::overflow) throw;
    throw LimitError(error.cause(),
                     LimitError::Message{"the nearest total is above {}", {detail::max_u64}});
  }

  Answer answer(Pile pile, std::size_t mover = 0) {
    if (state.answers_by_bags) {
      const std::optional<Reached> reached = bags().reach(pile, Side::exactly, meter);
      return reached ? Answer{reached->answer} : std::nullopt;
    }
    if (pile % unit != 0) return std::nullopt;
    if (mover != 0) return detail::answer_pile(chooser, {pile / unit, mover}, meter);
    if (!engines.latest || engines.latest->pile != pile / unit) {
      engines.latest = {pile / unit, detail::answer_pile(chooser, {pile / unit, 0}, meter)};
    }
    return engines.latest->moves;
  }

  /// Visits the best plays while `visit` returns true.
  void for_each_play(Pile pile, const std::function<bool(Play)>& visit) {
    require_game("a Play has");
    resume_clock(pile);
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

  /// The piles as the divided game has them. One that is no multiple keeps its place as 0.
  [[nodiscard]] std::vector<Pile> in_units(std::span<const Pile> piles) const {
    std::vector<Pile> units;
    units.reserve(piles.size());
    for (const Pile pile : piles) units.push_back(pile % unit == 0 ? pile / unit : 0);
    return units;
  }

  /// Small piles are counted together, since one table may serve them all.
  void count_together(std::span<const Pile> piles, const VisitCount& visit) {
    auto next = piles.begin();
    detail::Counter(chooser, engines.counts, meter)
        .count_list(in_units(piles), engines.latest, [&](Answer moves, std::string_view plays) {
          const Pile pile = *next++;
          if (pile % unit == 0) engines.latest = {pile / unit, moves};
          pile % unit == 0 ? visit(pile, moves, plays) : visit(pile, std::nullopt, "0");
        });
  }

  /// Totals up to `last` may follow.
  std::pair<Answer, std::string> count(Amount total, Amount last) {
    std::pair<Answer, std::string> result{std::nullopt, "0"};
    if (state.counts_by_bags) {
      bags().require_countable();
      const std::optional<Reached> reached = bags().reach(total, Side::exactly, meter);
      const detail::Meter::Booking booking(meter, detail::BagQuestions::counting);
      if (reached) result = {reached->answer, std::string(bags().count(*reached, last, meter))};
    } else if (const auto pile = static_cast<Pile>(total); pile == total) {
      count_together({&pile, 1}, [&](Pile, Answer moves, std::string_view plays) {
        result = {moves, std::string(plays)};
      });
    }
    return result;
  }

  void require_game(const std::string& what) const {
    if (state.answers_by_bags) throw InputError(what + " no takes below 1, and no costs");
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

}  // namespace stones
