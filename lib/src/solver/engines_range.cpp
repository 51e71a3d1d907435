// The choice of engine for a range, made afresh for each stretch of it.
#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

#include "solver/engines.hpp"
#include "support/block_cells.hpp"
#include "window/window_stream.hpp"

namespace stones::detail {
namespace {

constexpr std::uint64_t steps_per_search = 200;  // A low guess.
// However long the range, its first line must not wait for a huge table.
constexpr Pile longest_counted = 1 << 20;

}  // namespace

void Engines::for_each_block(Pile first, Pile last, Watch& watch, const VisitBlock& visit) {
  if (!has_search() && !table_.knows(last)) policy_.require_reach(last, watch);
  Job::Stage stage(watch.job(), static_cast<double>(last - first) + 1);
  const VisitBlock visit_and_report = [&](const Block& block) {
    visit(block);
    stage.advance(static_cast<double>(block.size()));
    if (block.last() != last) watch.check();
  };

  std::optional<WindowStream> windows;
  if (powers_) windows.emplace(*powers_, budget_, threads_);
  policy_.add_credit(std::min<Pile>(last - first, longest_counted) * steps_per_search);
  while (true) {
    std::optional<Pile> done;
    if (table_.knows(first)) {
      done = table_.visit_from(first, last, visit_and_report);
    } else if (!has_search()) {
      policy_.insist(first, last, watch);
    } else if (policy_.search_allowance(first) == 0 && !(windows && windows->beats_table(first))) {
      policy_.invest(first, last, watch);
    } else if (windows && windows->serves(first, last)) {
      done = windows->visit_from(first, last, watch, visit_and_report);
    } else {
      done = visit_searched(first, last, watch, visit_and_report);
    }
    if (done == last) return;
    if (!done) continue;
    policy_.add_credit((*done - first) * steps_per_search);
    first = *done + 1;
  }
}

Pile Engines::visit_searched(Pile first, Pile last, Watch& watch, const VisitBlock& visit) {
  last = last_within(first, 4096, last);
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
    answer_slice(piles, watch.job(), &watch, nullptr, [&](Pile, const Answer& moves) {
      waiting.push_back(moves);
      if (Clock::now() - last_visit > std::chrono::milliseconds(20)) hand_over();
    });
  } catch (const LimitError&) {
    hand_over();
    throw;
  }
  hand_over();
  return last;
}

}  // namespace stones::detail
