#include "engines/common/coarse_table.hpp"

#include <utility>

#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

/// cells[i] = min(cells[i], 1 + from[i], 1 + also[i]).
struct RelaxCells {
  template <std::size_t>
  [[gnu::always_inline]] static void run(std::uint8_t* __restrict cells, const std::uint8_t* from,
                                         const std::uint8_t* also, std::size_t size) {
    for (std::size_t at = 0; at < size; ++at) {
      cells[at] = std::min(cells[at], static_cast<std::uint8_t>(std::min(from[at], also[at]) + 1));
    }
  }
};

/// Makes cells twice as wide, in place.
struct MergePairs {
  template <std::size_t>
  [[gnu::always_inline]] static void run(std::uint8_t* __restrict into, const std::uint8_t* pairs,
                                         std::size_t size) {
    for (std::size_t at = 0; at < size; ++at) into[at] = std::min(pairs[2 * at], pairs[2 * at + 1]);
  }
};

}  // namespace

CoarseTable::CoarseTable(std::vector<Pile> takes, Pile slack, CacheAllowance allowance)
    : takes_(std::move(takes)),
      slack_(slack),
      unit_bits_(static_cast<unsigned>(std::bit_width(slack))),
      max_bytes_(takes_.empty() ? 0 : allowance.bytes),
      cells_(1, 0, allowance.budget) {
  // Where one take is many times the last, plays are long. The cells then count further, which
  // costs more to build and blurs more.
  constexpr std::uint8_t coarse_depth_for_large_bases = 64;
  std::sort(takes_.begin(), takes_.end());
  takes_.erase(std::unique(takes_.begin(), takes_.end()), takes_.end());
  const auto is_leap = [](Pile take, Pile next) {
    return next / take >= coarse_depth_for_large_bases;
  };
  if (std::adjacent_find(takes_.begin(), takes_.end(), is_leap) != takes_.end()) {
    deepest_ = coarse_depth_for_large_bases;
  }
}

void CoarseTable::prepare(Pile pile, Meter& meter) {
  // A table is built once a search has cost this much. Its cells tell at most so many leading bits:
  // beyond that, cache misses cost more than it saves.
  constexpr Steps cheapest_coarse_table = 20'000;
  constexpr unsigned finest_coarse_table = 18;
  constexpr Steps coarse_cells_per_step = 24;  // An estimate, for one take.
  if (credit_ < std::max(cheapest_coarse_table, 3 * last_cost_)) return;
  // A search spends next to nothing on the top octaves.
  const auto width = static_cast<unsigned>(
      subtract_to_zero(static_cast<Pile>(std::bit_width(pile)), unit_bits_ + 4));
  const auto usable =
      static_cast<Steps>(std::upper_bound(takes_.begin(), takes_.end(), pile) - takes_.begin());
  for (unsigned bits = std::min(finest_coarse_table, width); bits >= 8; --bits) {
    const unsigned octaves = width - bits;
    const std::uint64_t bytes = std::uint64_t{octaves + 5} << bits;
    const Steps cost = bytes * (2 + usable / (width + 4)) / coarse_cells_per_step;
    if (bytes > max_bytes_ || cost > credit_) continue;
    credit_ -= cost;
    if (cost > last_cost_) build(bits, octaves, meter);
    last_cost_ = std::max(last_cost_, cost);
    return;
  }
}

void CoarseTable::build(unsigned bits, unsigned octaves, Meter& meter) {
  depth_ = last_cell_ = 0;
  cells_ = {{0}, cells_.get_allocator()};
  const std::size_t half = std::size_t{1} << bits;
  const bool fits = fits_in_memory([&] {
    // The row holds every amount up to the octave in hand, in that octave's cells.
    std::pmr::vector<std::uint8_t> row(3 * half, cells_.get_allocator());
    std::pmr::vector<std::uint8_t> cells(cells_.get_allocator());
    cells.reserve((octaves + 2) * half + 1);
    fill(row.data(), 1, 2 * half, unit_bits_);
    cells.insert(cells.end(), row.data(), row.data() + 2 * half);
    for (unsigned octave = 1; octave <= octaves; ++octave) {
      run_widest<MergePairs>(&row[2 * half], row.data(), half);
      std::copy_n(&row[2 * half], half, row.data());
      fill(row.data(), half, 2 * half, unit_bits_ + octave);
      cells.insert(cells.end(), &row[half], &row[2 * half]);
      meter.tick(half / 16);
    }
    cells.push_back(0);
    cells_.swap(cells);
  });
  if (!fits) {
    max_bytes_ = std::uint64_t{octaves + 5} << (bits - 1);
    return;
  }
  bits_ = bits;
  last_cell_ = cells_.size() - 1;
  depth_ = deepest_;
}

/// A play of at most `deepest_` moves has a take of at least 1/deepest_ of its total. Taken from a
/// cell, it leaves an amount in one of two neighbouring cells, both before the stretch in hand.
void CoarseTable::fill(std::uint8_t* row, std::size_t from, std::size_t end,
                       unsigned cell_bits) const {
  while (from < end) {
    const std::size_t size =
        std::min({std::max<std::size_t>(from / deepest_, 1), end - from, std::size_t{1} << 14});
    std::fill_n(row + from, size, deepest_);
    const Pile least = (Pile{from} << cell_bits) / deepest_;
    for (auto take = std::lower_bound(takes_.begin(), takes_.end(), least); take != takes_.end();
         ++take) {
      const std::size_t near = *take >> cell_bits;
      const std::size_t far = near + (near << cell_bits != *take ? 1 : 0);
      if (near >= from + size) break;
      if (near >= from) row[near] = 1;
      // A take within one cell may leave the amount in its cell, which is then no step forward.
      const std::size_t start = std::max(from, far);
      run_widest<RelaxCells>(row + start, row + start - std::max<std::size_t>(near, 1),
                             row + start - far, from + size - start);
    }
    from += size;
  }
}

}  // namespace stones::detail
