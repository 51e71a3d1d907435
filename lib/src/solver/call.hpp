#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "rules/common_divisor.hpp"
#include "solver/range_questions.hpp"
#include "solver/route.hpp"
#include "stones/solver.hpp"

// What a Solver keeps, and how one call uses it.
namespace stones {

struct Solver::State {
  /// An answerer with all that it has built. It serves one call at a time.
  struct Slot {
    detail::Route route;
    std::unique_ptr<detail::Answerer> answerer;
    bool is_busy = false;
  };

  State(const Game& rules, Limits chosen, Question asked)
      : divided(asked.duel == Question::Duel::none ? detail::DividedGame::of(rules)
                                                   : detail::DividedGame{rules, 1}),
        limits(std::move(chosen)),
        question(std::move(asked)),
        budget(detail::countable_memory(limits)) {}

  /// A visitor's question gets an answerer of its own, since the other is at work.
  Slot& idle_slot(const Question& asked, detail::Use use);

  detail::DividedGame divided;
  Limits limits;
  Question question;
  detail::MemoryBudget budget;
  std::list<Slot> slots;
  std::list<std::tuple<Question, detail::Use, detail::Route>>
      routes;  // A long set's is dear to find.
  std::vector<MethodWork> work;
  std::recursive_mutex caller;
  std::atomic<Pile> next_pile = 0;
  unsigned calls = 0;
};

/// Holds the solver for the length of one question, whose clock it starts. Here the caller's piles
/// become those of the divided game, and what is found is scaled back.
struct Solver::Call {
  /// Throws InputError if the solver has been moved from.
  static State& state_of(const Solver& solver);

  /// The question, with any costs or duel left out of it.
  static Question about_moves(const Solver& solver, Question question);

  /// Calls ask(call), about the solver's own question unless there is an `other`.
  static void run(Solver& solver, detail::Use use, const std::function<void(Call&)>& ask,
                  const std::optional<Question>& other = {});

  /// The same for first..last, on the question's side.
  static void run_on_range(Solver& solver, Pile first, Pile last,
                           const std::function<void(detail::RangeQuestions&)>& ask);

  /// In the answerer's units.
  std::optional<detail::Reached> reach(Amount pile);

  Answer answer(Amount pile);
  Row row(Amount pile, bool counts);
  void for_each_row(Pile first, Pile last, bool counts, const std::function<void(Row&)>& visit);
  void for_each_play(Amount pile, bool all, const std::function<void(const Play&)>& visit);

  /// The pile as the divided game has it, rounded towards the side. Nothing if it is impossible.
  [[nodiscard]] std::optional<Amount> in_units(Amount pile) const;

  /// The piles as the divided game has them. One that is no multiple keeps its place as 0.
  [[nodiscard]] std::vector<Pile> in_units(std::span<const Pile> piles) const;

  /// Only the outermost call tells how far it has come.
  std::atomic<Pile>& next_pile() { return state.calls == 1 ? state.next_pile : unread_pile; }

  State& state;
  detail::Answerer& answerer;
  detail::Scale scale;
  Side side;
  detail::Job job{state.limits};
  detail::Meter meter{job};
  std::atomic<Pile> unread_pile = 0;
};

}  // namespace stones
