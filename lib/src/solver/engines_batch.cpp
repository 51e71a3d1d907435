// The choice of engine for many piles: helpers search, while the calling thread owns the table.
#include <algorithm>
#include <exception>
#include <utility>

#include "solver/engines.hpp"
#include "support/pipeline.hpp"

namespace stones::detail {
namespace {

constexpr std::size_t slice_size = 4096;

struct OpenPile {
  std::size_t index;
  Pile pile;
  std::optional<Answer> searched{};
  std::exception_ptr error{};
};

/// A small pile is too little work for a task, and in a range a search learns from the last pile.
std::size_t piles_per_task(const std::vector<OpenPile>& open) {
  const bool small = std::all_of(open.begin(), open.end(),
                                 [](const OpenPile& one) { return one.pile >> 40 == 0; });
  const bool long_range = open.size() > 256 && open.back().pile - open[0].pile == open.size() - 1;
  return small || long_range ? 64 : 1;
}

}  // namespace

void Engines::for_each_answer(std::span<const Pile> piles, Job& job, const VisitAnswer& visit) {
  std::optional<Job::Stage> stage;
  if (piles.size() > 1) stage.emplace(job, static_cast<double>(piles.size()));
  for (std::size_t done = 0; done < piles.size(); done += slice_size) {
    answer_slice(piles.subspan(done, std::min(slice_size, piles.size() - done)), job, nullptr,
                 stage ? &*stage : nullptr, visit);
  }
}

void Engines::answer_slice(std::span<const Pile> piles, Job& job, const Watch* range_clock,
                           Job::Stage* stage, const VisitAnswer& visit) {
  std::size_t visited = 0;
  std::size_t reported = 0;
  const auto report = [&] {
    if (stage != nullptr) {
      stage->advance(static_cast<double>(visited - std::exchange(reported, visited)));
    }
  };
  const auto visit_up_to = [&](std::size_t end) {
    for (; visited < end; ++visited) {
      const Position position{piles[visited], 0};
      if (table_.knows(position.pile)) {
        visit(position.pile, table_.at(position));
      } else {
        report();
        Watch watch = range_clock != nullptr ? *range_clock : Watch(job);
        visit(position.pile, fewest(position, watch));
      }
    }
  };

  std::vector<OpenPile> open;
  for (std::size_t index = 0; has_search() && index < piles.size(); ++index) {
    const Pile pile = piles[index];
    if (table_.knows(pile) || pile == 0 || policy_.search_allowance(pile) == 0) continue;
    open.push_back({index, pile});
  }

  const std::size_t grain = piles_per_task(open);
  const auto share_of = [&](const Task& task) {
    const std::size_t first = task.index * grain;
    return std::span(open).subspan(first, std::min(grain, open.size() - first));
  };
  const auto search_share = [&](const Task& task) {
    for (OpenPile& one : share_of(task)) {
      try {
        Watch watch = range_clock != nullptr ? range_clock->fork(task.abandoned)
                                             : Watch(job).fork(task.abandoned);
        one.searched = try_search(task.worker, {one.pile, 0}, std::nullopt, watch);
      } catch (...) {
        one.error = std::current_exception();
        return;
      }
    }
  };
  const auto visit_share = [&](const Task& task) {
    for (const OpenPile& one : share_of(task)) {
      visit_up_to(one.index);
      if (one.error) std::rethrow_exception(one.error);
      if (one.searched) visit(piles[visited++], *one.searched);
    }
    report();
    job.consult_caller();
  };
  run_pipeline({divide_up(open.size(), grain), threads_, 8 * std::size_t{threads_}}, search_share,
               visit_share);
  visit_up_to(piles.size());
  report();
}

}  // namespace stones::detail
