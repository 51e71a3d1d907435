#include "stones/solver.hpp"

#include <utility>

#include "counts/counter.hpp"
#include "duels/duel_answerer.hpp"
#include "solver/call.hpp"

namespace stones {
namespace {

using detail::Use;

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

bool counts_plays(const Question& question) { return question.counts != Question::Counts::none; }

}  // namespace

Solver::Solver(const Game& game, Limits limits, Question question)
    : state_(
          std::make_unique<State>(game, checked(std::move(limits)), checked(std::move(question)))) {
  state_->idle_slot(state_->question, Use::answer);  // Its answerer checks the question.
}
Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

Answer Solver::fewest_moves(Amount pile) {
  Answer moves;
  const auto ask = [&](Call& call) { moves = call.answer(pile); };
  Call::run(*this, Use::answer, ask, Call::about_moves(*this, {}));
  return moves;
}

std::string Solver::ways(Amount pile) {
  Question question = Call::about_moves(*this, Call::state_of(*this).question);
  if (question.lengths.empty()) question.lengths = {{0, detail::max_u64}};
  question.plays = Question::Plays::of_lengths;
  question.side = Side::exactly;
  question.counts = Question::Counts::all;
  std::string count;
  Call::run(
      *this, Use::count, [&](Call& call) { count = call.row(pile, true).count; }, question);
  return count;
}

Answer Solver::answer(Amount pile) {
  Answer found;
  Call::run(*this, Use::answer, [&](Call& call) { found = call.answer(pile); });
  return found;
}

Row Solver::row(Amount pile) {
  const bool counts = counts_plays(Call::state_of(*this).question);
  Row found;
  Call::run(*this, counts ? Use::count : Use::answer,
            [&](Call& call) { found = call.row(pile, counts); });
  return found;
}

void Solver::for_each_answer(std::span<const Pile> piles, const Visitor<Pile, Answer>& visit) {
  Call::run(*this, Use::answer, [&](Call& call) {
    if (call.side != Side::exactly) {
      for (const Pile pile : piles) {
        call.meter.restart_clock();
        visit(pile, call.answer(pile));
      }
    } else if (call.scale.unit == 1 && call.scale.cost == 1) {
      call.answerer.answer_each(piles, false, call.meter, visit);
    } else {
      auto next = piles.begin();
      call.answerer.answer_each(call.in_units(piles), false, call.meter, [&](Pile, Answer found) {
        const Pile pile = *next++;
        visit(pile, pile % call.scale.unit == 0 ? call.scale.of(found) : std::nullopt);
      });
    }
  });
}

void Solver::for_each_row(std::span<const Pile> piles, const Visitor<const Row&>& visit) {
  // No table of counts reaches this far, so each such pile gets the time limit to itself.
  const auto is_large = [](Pile pile) { return pile >= 1 << 27; };
  const bool counts = counts_plays(Call::state_of(*this).question);
  if (!counts && state_->question.side == Side::exactly) {
    return for_each_answer(piles, [&](Pile pile, Answer found) { visit({pile, pile, found}); });
  }
  Call::run(*this, counts ? Use::count : Use::answer, [&](Call& call) {
    for (auto next = piles.begin(); next != piles.end();) {
      call.meter.restart_clock();
      if (call.side != Side::exactly || is_large(*next)) {
        visit(call.row(*next++, counts));
        continue;
      }
      // Small piles are counted together, since one table may serve them all.
      const std::vector<Pile> units =
          call.in_units(std::span(next, std::find_if(next, piles.end(), is_large)));
      detail::Counter(detail::as_counting(call.answerer), call.meter)
          .count_list(units, [&](Answer found, std::string_view plays) {
            const Pile pile = *next++;
            const bool is_multiple = pile % call.scale.unit == 0;
            visit({pile, pile, is_multiple ? call.scale.of(found) : std::nullopt,
                   std::string(is_multiple ? plays : "0")});
          });
    }
  });
}

void Solver::for_each_row(Pile first, Pile last, const Visitor<const Row&>& visit) {
  const bool counts = counts_plays(Call::state_of(*this).question);
  Call::run(*this, counts ? Use::count : Use::answer, [&](Call& call) {
    detail::require_in_order(first, last);
    detail::Job::Stage stage(call.job, static_cast<double>(last - first) + 1);
    std::atomic<Pile>& next_pile = call.next_pile();
    next_pile = 0;
    call.for_each_row(first, last, counts, [&](const Row& found) {
      visit(found);
      next_pile.store(std::min(static_cast<Pile>(found.pile), detail::max_u64 - 1) + 1,
                      std::memory_order_relaxed);
      stage.advance(1);
    });
  });
}

void Solver::for_each_block(Pile first, Pile last, const Visitor<const Block&>& visit) {
  Call::run_on_range(*this, first, last, [&](auto& range) { range.for_each_block(visit); });
}

void Solver::census(Pile first, Pile last, const Visitor<const CensusRow&>& visit) {
  Call::run_on_range(*this, first, last, [&](auto& range) { range.census(visit); });
}

void Solver::for_each_match(Pile first, Pile last, const Selection& selection,
                            const Visitor<std::span<const Match>>& visit) {
  Call::run_on_range(*this, first, last,
                     [&](auto& range) { range.for_each_match(selection, visit); });
}

void Solver::for_each_record_batch(Pile first, Pile last,
                                   const Visitor<std::span<const Match>>& visit) {
  Call::run_on_range(*this, first, last, [&](auto& range) { range.for_each_record_batch(visit); });
}

Sighting Solver::find(Landmark what, Pile first, std::optional<Pile> last) {
  Sighting sighting;
  const auto ask = [&](Call& call) {
    sighting = detail::RangeQuestions(call.answerer, call.scale, first,
                                      last.value_or(detail::max_u64), call.next_pile(), call.meter)
                   .find(what, !last);
  };
  const Question& own = Call::state_of(*this).question;
  Call::run(*this, Use::answer, ask,
            Call::about_moves(*this, what == Landmark::greedy_fails ? Question{} : own));
  return sighting;
}

Period Solver::period() {
  Period found;
  Call::run(*this, Use::answer, [&](Call& call) {
    auto* const duel = dynamic_cast<detail::DuelAnswerer*>(&call.answerer);
    if (duel == nullptr) throw InputError("a period is for who wins, and for nim values");
    found = duel->period(call.meter);
  });
  return found;
}

std::optional<Pile> Solver::looked_up_to() const noexcept {
  const Pile next = state_ ? state_->next_pile.load() : 0;
  return next == 0 ? std::nullopt : std::optional(next - 1);
}

std::optional<Play> Solver::best_play(Amount pile) {
  std::optional<Play> best;
  Call::run(*this, Use::first_play, [&](Call& call) {
    call.for_each_play(pile, false, [&](const Play& play) { best = play; });
  });
  return best;
}

void Solver::for_each_best_play(Amount pile, const Visitor<const Play&>& visit) {
  Call::run(*this, Use::all_plays, [&](Call& call) { call.for_each_play(pile, true, visit); });
}

std::vector<MethodWork> Solver::work_by_method() const {
  return state_ ? state_->work : std::vector<MethodWork>();
}

std::uint64_t Solver::peak_memory() const { return state_ ? state_->budget.peak() : 0; }

}  // namespace stones
