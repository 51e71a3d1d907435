#include "engines/table/table.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "arithmetic.hpp"
#include "runtime/block_cells.hpp"
#include "stones/errors.hpp"

namespace stones::detail {

Table::Table(const Game& game, CellScale scale, MemoryBudget& budget, std::uint64_t max_bytes)
    : game_(game), scale_(scale), budget_(budget), max_bytes_(max_bytes), unproved_(game, scale) {}

std::size_t Table::recall(std::span<const Pile> piles, Pile last,
                          const std::function<void(Pile, Answer)>& visit) const {
  if (!contents_) return 0;
  return with_cell_type(width_, [&]<class Cell>(Cell) {
    const Pile begin = contents_->columns.begin();
    const std::span stored(contents_->columns.cell<Cell>(0, begin),
                           contents_->columns.end() - begin);
    std::size_t done = 0;
    for (const Pile pile : piles) {
      const bool is_stored = pile - begin < stored.size();
      if (pile > last || (!is_stored && !knows(pile))) break;
      const bool is_as_stored = is_stored && !scale_.counts_down;
      visit(pile, is_as_stored ? BlockCells::decode(stored[pile - begin]) : at({pile, 0}));
      ++done;
    }
    return done;
  });
}

Pile Table::visit_from(Position start, Pile last,
                       const std::function<void(const Block&)>& visit) const {
  const Pile first = start.pile;
  assert(knows(first) && first <= last);
  const Columns& columns = contents_->columns;
  const bool is_stored = first < columns.end();
  if (is_stored) last = last_within(first, largest_table_block, std::min(last, columns.end() - 1));
  if (is_stored && !scale_.counts_down) {
    with_cell_type(width_, [&]<class Cell>(Cell) {
      visit(BlockCells::wrap(first, columns.cell<Cell>(start.mover, first), last - first + 1));
    });
    return last;
  }
  // Beyond its end, the table repeats its last period, with one more round each time.
  const auto visit_copied = [&]<class Wider>(Wider) {
    std::array<Wider, 4096> cells;
    last = last_within(first, cells.size(), last);
    const Pile length = unproved_.length();
    const Count rounds = is_stored ? 0 : (first - columns.end()) / length + 1;
    with_cell_type(width_, [&]<class Cell>(Cell) {
      const Cell* const end = columns.cell<Cell>(start.mover, columns.end());
      const Cell* from = columns.cell<Cell>(start.mover, first - rounds * length);
      Count added = rounds * game_.players();
      for (Pile done = 0; done <= last - first; added += game_.players()) {
        if (done > 0) from = end - length;
        const Pile size = std::min(static_cast<Pile>(end - from), last - first + 1 - done);
        std::transform(from, from + size, &cells[done], [added, scale = scale_](Cell cell) {
          return cell == impossible_cell<Cell> ? impossible_cell<Wider>
                                               : static_cast<Wider>(scale.moves_of(cell) + added);
        });
        done += size;
      }
    });
    visit(BlockCells::wrap(first, cells.data(), last - first + 1));
    return last;
  };
  // A count is a real play's length, so at most the pile.
  return first >> 31 == 0 ? visit_copied(std::uint32_t{}) : visit_copied(Answer{});
}

void Table::advance_to(Pile pile, Pile wanted, Meter& meter) {
  if (!contents_ || pile < contents_->columns.begin()) restart();
  // A period may end the work at any time, so only a table without one can tell its progress.
  std::optional<Job::Stage> stage;
  if (pile < earliest_period() && !knows(pile)) {
    stage.emplace(meter.job(), static_cast<double>(pile - contents_->columns.end()) + 1);
  }
  while (!knows(pile)) {
    // Chunks start small, so that a small question or an early period costs little.
    const Pile end = contents_->columns.end();
    const Pile size = std::min({std::max(pile, wanted) - end, end / 2, Pile{largest_chunk() - 1}});
    bool counts_fit = false;
    try {
      counts_fit = fill((size / strip_cells + 1) * strip_cells, meter);
    } catch (const std::bad_alloc&) {
      clear();
      throw;
    } catch (...) {
      contents_->columns.cut_back_to(end);  // A later call goes on from the last whole chunk.
      throw;
    }
    if (stage) stage->advance(static_cast<double>(contents_->columns.end() - end));
    if (counts_fit) continue;
    clear();
    if (width_ == 4) {
      throw LimitError(LimitError::Cause::overflow, "the table cannot count past 2^32 moves");
    }
    width_ *= 2;
    restart();
  }
}

void Table::restart() {
  clear();
  Contents fresh{{game_.players(), width_, capacity(), budget_}, unproved_, {}};
  for (std::size_t player = 0; player < game_.players(); ++player) {
    fresh.takes.emplace_back(game_.moves(player), smallest_round(), &budget_);
  }
  contents_.emplace(std::move(fresh));
}

bool Table::fill(std::size_t size, Meter& meter) {
  Columns& columns = contents_->columns;
  const Pile first = columns.end();
  columns.append(size, unproved_.history());
  return with_cell_type(width_, [&]<class Cell>(Cell) {
    Chunk<Cell> chunk{first, size, scale_, {}};
    for (std::size_t player = 0; player < game_.players(); ++player) {
      chunk.cells[player] = columns.cell<Cell>(player, first);
    }
    if (!fill_chunk(chunk, std::span(contents_->takes), meter)) return false;
    contents_->period.observe(chunk);
    return true;
  });
}

/// For the longest plays, the sum of the smallest takes; otherwise 0, as where no round can end.
Pile Table::smallest_round() const {
  for (std::size_t player = 0; player < game_.players(); ++player) {
    if (!smallest_from(game_.moves(player), 1)) return 0;
  }
  return scale_.counts_down ? unproved_.length() : 0;
}

std::size_t Table::capacity() const { return max_bytes_ / game_.players() / width_; }

std::size_t Table::largest_chunk() const {
  constexpr std::size_t most_chunk_cells = 1 << 17;  // A chunk fits the second-level cache.
  return std::clamp<std::size_t>(capacity() / 32, strip_cells, most_chunk_cells);
}

Pile Table::reach() const {
  Pile piles = capacity() - 2 * largest_chunk();
  // With some room to spare, the cells can slide on until the period shows.
  if (Wide{unproved_.history()} * 9 / 8 <= piles) return max_u64;

  // Where even the usual takes make more moves than a cell holds, the cells will widen.
  for (std::size_t width = width_; width < 4; width *= 2, piles /= 2) {
    const Wide round = scale_.counts_down ? smallest_round() : largest_round(game_, piles);
    if (round == 0 || piles / round * game_.players() < (Count{1} << 8 * width) - 2) break;
  }
  return piles;
}

double Table::estimate_steps(Pile pile) const {
  // At this size, cache misses have doubled what a cell costs.
  constexpr double uncached_table_bytes = 64 << 20;
  double takes = 0;
  for (std::size_t player = 0; player < game_.players(); ++player) {
    // The average pile is half the last.
    takes += takes_for_upkeep +
             PlayerTakes::estimate_cost(game_.moves(player), smallest_round(), pile / 2);
  }
  const double bytes = static_cast<double>(pile) * static_cast<double>(width_);
  const double cache_misses = 1 + std::min(bytes / uncached_table_bytes, 1.0);
  // A long play leans on its small takes, which then go cell by cell.
  const double in_order = scale_.counts_down ? static_cast<double>(game_.players()) : 0;
  return bytes * takes * cache_misses / table_bytes_per_step + in_order * static_cast<double>(pile);
}

}  // namespace stones::detail
