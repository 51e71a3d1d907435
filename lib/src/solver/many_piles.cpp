#include "solver/many_piles.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <exception>
#include <numeric>
#include <utility>

#include "pipeline.hpp"
#include "runtime/block_cells.hpp"

namespace stones::detail {
namespace {

struct OpenPile {
  std::size_t index;
  Question question;
  std::optional<Steps> table_price;
  std::optional<Answer> searched{};
  std::exception_ptr error{};
};

/// A small pile is too little work for a task, and in a range a search learns from the last pile.
std::size_t piles_per_task(const std::vector<OpenPile>& open) {
  const bool small = std::all_of(open.begin(), open.end(), [](const OpenPile& one) {
    return one.question.pile < tuning::own_task_from;
  });
  const bool long_range = open.size() > 4 * tuning::piles_per_task &&
                          open.back().question.pile - open[0].question.pile == open.size() - 1;
  return small || long_range ? tuning::piles_per_task : 1;
}

/// Visits the leading piles: all, unless the rest were left to a table that has let them down.
/// `start_meter` gives the meter for one pile.
void answer_slice(Chooser& chooser, std::span<const Pile> piles,
                  const std::function<Meter()>& start_meter, const VisitAnswer& visit) {
  std::size_t visited = chooser.recall(piles, visit);
  struct PricesChanged {};
  const auto visit_up_to = [&, in_vain = chooser.tables_built_in_vain()](std::size_t end) {
    while (visited < end) {
      Meter meter = start_meter();
      visit(piles[visited], answer_pile(chooser, piles[visited], meter));
      if (chooser.tables_built_in_vain() != in_vain) throw PricesChanged{};
      ++visited;
      visited += chooser.recall(piles.subspan(visited, end - visited), visit);
    }
  };

  std::vector<OpenPile> open;
  for (std::size_t index = visited; index < piles.size(); ++index) {
    if (piles[index] == 0) continue;
    Question question = chooser.shop().ask(piles[index]);
    if (chooser.may_ignore_supplies(question)) question.supplied = false;
    const std::optional<Steps> price = chooser.table_price(question);
    if (chooser.steps_before_buying(price, 0) > 0) open.push_back({index, question, price});
  }

  const std::size_t grain = piles_per_task(open);
  const auto share_of = [&](const Task& task) {
    const std::size_t first = task.index * grain;
    return std::span(open).subspan(first, std::min(grain, open.size() - first));
  };
  const auto search_share = [&](const Task& task) {
    for (OpenPile& one : share_of(task)) {
      try {
        Meter meter = start_meter().fork(task.abandoned);
        one.searched = chooser.search(one.question, task.worker, one.table_price, meter);
      } catch (const LimitError&) {
        one.error = std::current_exception();
        return;
      }
    }
  };
  const auto visit_share = [&](const Task& task) {
    for (const OpenPile& one : share_of(task)) {
      visit_up_to(one.index);
      try {
        if (one.error) std::rethrow_exception(one.error);
      } catch (const LimitError& error) {
        throw chooser.with_reach(error, one.question.pile);
      }
      if (!one.searched) continue;
      const bool stands = one.question.supplied || !*one.searched ||
                          !chooser.shop().supplies.may_bind(one.question.pile, **one.searched);
      if (stands) visit(piles[visited++], *one.searched);
    }
    start_meter().job().consult_caller();
  };
  const unsigned threads = chooser.shop().threads;
  try {
    run_pipeline({divide_up(open.size(), grain), threads, 8 * std::size_t{threads}}, search_share,
                 visit_share);
    visit_up_to(piles.size());
  } catch (const PricesChanged&) {
    return;  // Or they would all be searched on this one thread.
  }
}

/// Visits a stretch from `first`, pile by pile; returns its last pile.
Pile visit_one_by_one(Chooser& chooser, Pile first, Pile last, const Meter& meter,
                      const VisitBlock& visit) {
  last = last_within(first, tuning::piles_per_slice, last);
  std::vector<Pile> piles(last - first + 1);
  std::iota(piles.begin(), piles.end(), first);

  // Quick answers go out together, and slow ones as they come.
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_visit{};
  std::vector<Answer> waiting;
  const auto hand_over = [&] {
    const std::vector<Answer> answers = std::exchange(waiting, {});
    if (answers.empty()) return;
    visit(BlockCells::wrap(first, answers.data(), answers.size()));
    first += answers.size();
    last_visit = Clock::now();
  };
  try {
    answer_slice(
        chooser, piles, [clock = meter] { return clock; },
        [&](Pile, const Answer& moves) {
          waiting.push_back(moves);
          if (Clock::now() - last_visit > std::chrono::milliseconds(20)) hand_over();
        });
  } catch (const LimitError&) {
    hand_over();
    throw;
  }
  hand_over();
  return first - 1;
}

}  // namespace

Answer answer_pile(Chooser& chooser, Pile pile, Meter& meter) {
  try {
    return chooser.fewest(chooser.shop().ask(pile), meter);
  } catch (const LimitError& error) {
    throw chooser.with_reach(error, pile);
  }
}

void answer_batch(Chooser& chooser, std::span<const Pile> piles, Job& job,
                  const VisitAnswer& visit) {
  std::optional<Job::Stage> stage;
  if (piles.size() > 1) stage.emplace(job, static_cast<double>(piles.size()));
  const auto advance = [&](std::size_t done) {
    if (stage) stage->advance(static_cast<double>(done));
    piles = piles.subspan(done);
  };
  while (advance(chooser.recall(piles, visit)), !piles.empty()) {
    answer_slice(
        chooser, piles.first(std::min(tuning::piles_per_slice, piles.size())),
        [&] { return Meter(job); },
        [&](Pile pile, Answer moves) {
          visit(pile, moves);
          advance(1);
        });
  }
}

void answer_range(Chooser& chooser, Pile first, Pile last, Meter& meter, const VisitBlock& visit) {
  assert(first <= last);
  Job::Stage stage(meter.job(), static_cast<double>(last - first) + 1);
  const VisitBlock visit_and_report = [&](const Block& block) {
    visit(block);
    stage.advance(static_cast<double>(block.size()));
    if (block.last() != last) meter.check();
  };
  chooser.add_credit(std::min(last - first, tuning::piles_credited_ahead) *
                     tuning::steps_per_search);
  while (true) {
    std::optional<Pile> done = chooser.visit_range(first, last, meter, visit_and_report);
    if (!done) done = visit_one_by_one(chooser, first, last, meter, visit_and_report);
    if (done == last) return;
    chooser.add_credit((*done - first) * tuning::steps_per_search);
    first = *done + 1;
  }
}

}  // namespace stones::detail
