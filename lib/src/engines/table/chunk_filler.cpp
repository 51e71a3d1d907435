// A take at least as long as a stretch of cells reads only what lies before the stretch, so it
// can be applied to all of it at once. Takes fall into three classes: far ones are applied to the
// whole chunk, near ones strip by strip, and small ones are repeated until the strip is stable.
#include "engines/table/chunk_filler.hpp"

#include <algorithm>
#include <cstdint>

#include "arithmetic.hpp"
#include "runtime/memory_budget.hpp"

namespace stones::detail {
namespace {

template <class Cell>
class ChunkFiller {
 public:
  ChunkFiller(const Chunk<Cell>& chunk, std::span<PlayerTakes> takes, Meter& meter)
      : chunk_(chunk), takes_(takes), meter_(meter) {}

  bool fill() {
    for (std::size_t player = 0; player < players(); ++player) {
      takes_[player].expand_to(chunk_.first + chunk_.size - 1);
      small_[player] = takes_[player].singles(1, strip_cells);
      near_[player] = takes_[player].singles(strip_cells, chunk_.size);
      std::fill_n(cells(player), chunk_.size, impossible_cell<Cell>);
      if (chunk_.first == 0) cells(player)[0] = chunk_.scale.template no_moves<Cell>();
      apply_far_takes(player);
    }
    for (std::size_t at = 0; at < chunk_.size; at += strip_cells) {
      apply_near_takes(at);
      if (!sweep_small_takes(at)) apply_small_takes_in_order(at);
    }
    return counts_fit();
  }

 private:
  [[nodiscard]] std::size_t players() const { return takes_.size(); }
  [[nodiscard]] Cell* cells(std::size_t player) const { return chunk_.cells[player]; }
  [[nodiscard]] const Cell* next(std::size_t player) const {
    return chunk_.cells[player + 1 == players() ? 0 : player + 1];
  }

  static std::uint64_t steps_for(std::size_t cells, std::size_t takes) {
    return cells * sizeof(Cell) * (takes + 4) / table_bytes_per_step;
  }

  bool relax(std::size_t player, std::size_t at, std::span<const Pile> takes) const {
    // A take above every pile of the strip would read before the padding.
    const Pile end = chunk_.first + at + strip_cells;
    while (!takes.empty() && takes.back() >= end) takes = takes.first(takes.size() - 1);
    return !takes.empty() &&
           run_widest<RelaxStrip>(cells(player) + at, next(player) + at, takes, move_);
  }

  void apply_far_takes(std::size_t player) {
    // A thread's tile of a chunk fits the first-level cache.
    constexpr std::size_t tile_cells = 1 << 15;
    const std::span<const Pile> far = takes_[player].singles(chunk_.size, max_u64);
    if (far.empty()) return;
    // Neighbouring takes read overlapping cells, so a group of them shares one trip to memory.
    constexpr std::size_t group = 32;
    const std::size_t tile = std::min<std::size_t>(chunk_.size, tile_cells);
    const std::size_t tiles = divide_up(chunk_.size, tile);
    const bool worth_threads = steps_for(tile, far.size()) > steps_worth_a_thread;
    run_tasks(
        {tiles, worth_threads ? affordable_threads(meter_.job().limits()) : 1, tiles}, meter_,
        [&](const Task& task, Meter& meter) {
          const std::size_t end = std::min(chunk_.size, (task.index + 1) * tile);
          for (std::size_t done = 0; done < far.size(); done += group) {
            const auto some = far.subspan(done, std::min(group, far.size() - done));
            for (std::size_t at = task.index * tile; at < end; at += strip_cells) {
              relax(player, at, some);
            }
            meter.tick(steps_for(tile, some.size()));
          }
        },
        [](const Task&) { return true; });
  }

  void apply_near_takes(std::size_t at) {
    for (std::size_t player = 0; player < players(); ++player) {
      relax(player, at, near_[player]);
      for (SlidingMinimum& span : takes_[player].spans()) {
        span.relax(chunk_.first + at, cells(player) + at, next(player) + at, move_);
        meter_.tick(strip_cells);
      }
      for (RunningMinimum& progression : takes_[player].progressions()) {
        progression.relax(chunk_.first + at, cells(player) + at, next(player) + at, move_, meter_);
      }
      meter_.tick(steps_for(strip_cells,
                            takes_for_upkeep + near_[player].size() + 4 * small_[player].size()));
    }
  }

  /// Cells only ever hold the length of a real play, so once a sweep changes nothing they satisfy
  /// the recurrence and are exact. A play may start with any player's large take, so on all but
  /// the first strips of most games that happens at once.
  bool sweep_small_takes(std::size_t at) {
    for (int sweep = 0; sweep < 3; ++sweep) {
      bool changed = false;
      for (std::size_t player = players(); player-- > 0;) {
        changed |= relax(player, at, small_[player]);
      }
      if (!changed) return true;
    }
    return false;
  }

  void apply_small_takes_in_order(std::size_t strip) {
    for (std::size_t at = strip; at < strip + strip_cells; ++at) {
      for (std::size_t player = 0; player < players(); ++player) {
        const Cell* const from = next(player) + at;
        Cell best = impossible_cell<Cell>;
        for (const Pile take : small_[player]) best = std::min(best, *(from - take));
        if (best == impossible_cell<Cell>) continue;
        cells(player)[at] = std::min(cells(player)[at], static_cast<Cell>(best + move_));
      }
    }
    meter_.tick(strip_cells * players());
  }

  /// A count grows by one at a time, so none passes the last value without first holding it.
  [[nodiscard]] bool counts_fit() const {
    const Cell last_count = chunk_.scale.counts_down ? 0 : impossible_cell<Cell> - 1;
    Cell found = 0;
    for (std::size_t player = 0; player < players(); ++player) {
      for (const Cell cell : std::span(cells(player), chunk_.size)) {
        found |= static_cast<Cell>(cell == last_count);
      }
    }
    return found == 0;
  }

  const Chunk<Cell>& chunk_;
  std::span<PlayerTakes> takes_;
  Meter& meter_;
  Cell move_ = chunk_.scale.template one_move<Cell>();
  PerPlayer<std::span<const Pile>> small_{};
  PerPlayer<std::span<const Pile>> near_{};
};

}  // namespace

template <class Cell>
bool fill_chunk(const Chunk<Cell>& chunk, std::span<PlayerTakes> takes, Meter& meter) {
  return ChunkFiller<Cell>(chunk, takes, meter).fill();
}

template bool fill_chunk(const Chunk<std::uint8_t>&, std::span<PlayerTakes>, Meter&);
template bool fill_chunk(const Chunk<std::uint16_t>&, std::span<PlayerTakes>, Meter&);
template bool fill_chunk(const Chunk<std::uint32_t>&, std::span<PlayerTakes>, Meter&);

}  // namespace stones::detail
