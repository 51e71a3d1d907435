#include "choice/batch.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "choice/pile_answer.hpp"

namespace stones::detail {
namespace {

/// A part of a batch that is short enough for the tables' prices to be taken once.
class Slice {
 public:
  Slice(Chooser& chooser, const Batch& batch, Job::Stage& stage, Meter& meter)
      : chooser_(chooser),
        batch_(batch),
        piles_(batch.piles.first(std::min(piles_per_slice, batch.piles.size()))),
        stage_(stage),
        meter_(meter),
        tables_built_in_vain_(chooser.tables_built_in_vain()) {}

  /// Visits the leading piles, and returns how many: all, unless the rest were left to a table that
  /// has let them down. They would then all be searched on this one thread.
  std::size_t answer() {
    find_open_piles();
    const std::size_t grain = piles_per_task();
    const auto share_of = [&](const Task& task) {
      return std::span(open_).subspan(task.index * grain,
                                      std::min(grain, open_.size() - task.index * grain));
    };
    const unsigned threads = chooser_.context().threads;
    const bool goes_on = run_tasks(
        {divide_up(open_.size(), grain), threads, 8 * std::size_t{threads}}, meter_,
        [&](const Task& task, Meter& own) { search(share_of(task), task.worker, own); },
        [&](const Task& task) { return visit_searched(share_of(task)); });
    if (goes_on) visit_up_to(piles_.size());
    return visited_;
  }

 private:
  /// One that no table is yet worth building for.
  struct OpenPile {
    std::size_t index;
    std::optional<Steps> table_price;
    Outcome searched = Outcome::undecided();
    std::unique_ptr<LimitError> error{};  // Rare, and in place it would slow every batch.
  };

  /// An answer may take several requests. Only the first is priced and searched ahead; if that is
  /// not enough, the calling thread starts again.
  Outcome by_first_request(std::size_t index, const Decide& decide) const {
    bool is_first = true;
    const GameContext& context = chooser_.context();
    return answer_by(
        context, context.request_for(piles_[index], batch_.mover), [&](const Request& request) {
          return std::exchange(is_first, false) ? decide(request) : Outcome::undecided();
        });
  }

  void find_open_piles() {
    for (std::size_t index = 0; index < piles_.size(); ++index) {
      by_first_request(index, [&](const Request& request) {
        const std::optional<Steps> price = chooser_.table_price(request);
        if (chooser_.steps_before_buying(price, 0) > 0) open_.push_back({index, price});
        return Outcome::undecided();
      });
    }
  }

  /// A small pile is too little work for a task, and in a range a search learns from the last pile.
  [[nodiscard]] std::size_t piles_per_task() const {
    // Piles below `own_task_from` take microseconds, so one task has several.
    constexpr std::size_t small_piles_per_task = 64;
    constexpr Pile own_task_from = Pile{1} << 40;
    const bool are_small = std::all_of(open_.begin(), open_.end(), [&](const OpenPile& one) {
      return piles_[one.index] < own_task_from;
    });
    const bool is_long_range =
        open_.size() > 4 * small_piles_per_task &&
        piles_[open_.back().index] - piles_[open_[0].index] == open_.size() - 1;
    return are_small || is_long_range ? small_piles_per_task : 1;
  }

  /// An error waits for its pile's turn, so that the answers before it are not lost.
  void search(std::span<OpenPile> share, unsigned worker, Meter& meter) const {
    for (OpenPile& one : share) {
      try {
        start_pile(meter);
        one.searched = by_first_request(one.index, [&](const Request& request) {
          return chooser_.search(request, worker, one.table_price, meter);
        });
      } catch (const LimitError& error) {
        one.error = std::make_unique<LimitError>(error);
        return;
      }
    }
  }

  bool visit_searched(std::span<const OpenPile> share) {
    for (const OpenPile& one : share) {
      if (!visit_up_to(one.index)) return false;
      if (one.error) chooser_.throw_with_reach(*one.error, piles_[one.index]);
      if (!one.searched.is_undecided()) visit_next(one.searched.answer());
    }
    start_pile(meter_);
    meter_.check_limits();
    return true;
  }

  /// Answers the piles before `end` on this thread; returns whether to go on.
  bool visit_up_to(std::size_t end) {
    const auto goes_on = [&] {
      return chooser_.tables_built_in_vain() == tables_built_in_vain_ &&
             (batch_.is_stopped == nullptr || !*batch_.is_stopped);
    };
    while (visited_ < end && goes_on()) {
      start_pile(meter_);
      visit_next(answer_pile(chooser_, {piles_[visited_], batch_.mover}, meter_));
      if (batch_.mover != 0) continue;
      const std::size_t recalled =
          chooser_.recall(piles_.subspan(visited_, end - visited_), batch_.visit, meter_);
      visited_ += recalled;
      stage_.advance(static_cast<double>(recalled));
    }
    return goes_on();
  }

  void start_pile(Meter& meter) const {
    if (batch_.is_stopped == nullptr) meter.restart_clock();
  }

  void visit_next(Answer moves) {
    batch_.visit(piles_[visited_++], moves);
    stage_.advance(1);
  }

  Chooser& chooser_;
  const Batch& batch_;
  std::span<const Pile> piles_;
  Job::Stage& stage_;
  Meter& meter_;
  Count tables_built_in_vain_;
  std::vector<OpenPile> open_;
  std::size_t visited_ = 0;
};

}  // namespace

void answer_batch(Chooser& chooser, Batch batch, Meter& meter) {
  // The progress of a single pile is that of its engine.
  Job::Stage stage(meter.job(), static_cast<double>(batch.piles.size()), batch.piles.size() > 1);
  while (!batch.piles.empty() && (batch.is_stopped == nullptr || !*batch.is_stopped)) {
    std::size_t done = batch.mover == 0 ? chooser.recall(batch.piles, batch.visit, meter) : 0;
    stage.advance(static_cast<double>(done));
    if (done == 0) done = Slice(chooser, batch, stage, meter).answer();
    batch.piles = batch.piles.subspan(done);
  }
}

}  // namespace stones::detail
