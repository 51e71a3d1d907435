#include "hunts/census.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <variant>

#include "runtime/block_cells.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

/// Short enough to stay in the first cache, and for a byte to count one vector lane.
constexpr std::size_t page = std::size_t{255} * 16;

constexpr std::size_t most_shortcuts = 1 << 16;

/// Counts the values of a page that has few of them, with one vector pass for each.
struct CountBytes {
  template <std::size_t Bytes, class Add>
  [[gnu::always_inline]] static void run(std::span<const std::uint8_t> cells, const Add& add) {
    // Shifted by one, so that impossible comes next to 0 and not far above every count.
    std::uint8_t low = 255;
    std::uint8_t high = 0;
    for (const std::uint8_t cell : cells) {
      low = std::min(low, static_cast<std::uint8_t>(cell + 1));
      high = std::max(high, static_cast<std::uint8_t>(cell + 1));
    }
    using Lanes = Vector<std::uint8_t, Bytes>;
    const std::size_t whole = cells.size() / Bytes * Bytes;
    for (unsigned shifted = low; shifted <= high; ++shifted) {
      const auto value = static_cast<std::uint8_t>(shifted - 1);
      Lanes matches{};
#pragma GCC unroll 4
      for (std::size_t at = 0; at < whole; at += Bytes) {
        Lanes lanes;
        load(lanes, &cells[at]);
        matches -= reinterpret_cast<Lanes>(lanes == value);
      }
      auto count = static_cast<unsigned>(
          std::count(cells.begin() + static_cast<std::ptrdiff_t>(whole), cells.end(), value));
      for (std::size_t lane = 0; lane < Bytes; ++lane) count += matches[lane];
      add(value, count);
    }
  }
};

}  // namespace

Census::Census(Answerer::Round largest, MemoryBudget& budget, Visit visit)
    : round_(largest.total),
      players_(largest.moves),
      visit_(std::move(visit)),
      groups_(&budget),
      shortcuts_(64, &budget) {}

void Census::add(const Report& report) {
  if (const auto* const block = std::get_if<Block>(&report.contents)) {
    return std::visit([&](auto cells) { add_cells(block->first(), cells); },
                      BlockCells::of(*block));
  }
  for (const CensusRow& row : std::get<std::span<const CensusRow>>(report.contents)) {
    add_piles(row.moves, row.piles, row.first);
  }
}

void Census::finish() {
  release_up_to(max_u64);
  if (impossible_.piles > 0) visit_({std::nullopt, impossible_.piles, impossible_.first});
}

void Census::add_cells(Pile first, std::span<const std::uint8_t> cells) {
  std::array<Count, 256> counts{};
  for (std::size_t at = 0; at < cells.size(); at += page) {
    run_widest<CountBytes>(cells.subspan(at, std::min(page, cells.size() - at)),
                           [&](std::uint8_t value, unsigned count) { counts[value] += count; });
  }
  for (std::size_t value = 0; value < counts.size(); ++value) {
    if (counts[value] == 0) continue;
    const auto* const found = static_cast<const std::uint8_t*>(
        std::memchr(cells.data(), static_cast<int>(value), cells.size()));
    add_piles(BlockCells::decode(*found), counts[value],
              first + static_cast<Pile>(found - cells.data()));
  }
}

template <class Cell>
void Census::add_cells(Pile first, std::span<const Cell> cells) {
  for (std::size_t done = 0; done < cells.size();) {
    for (const std::size_t end = std::min(done + page, cells.size()); done < end; ++done) {
      const Answer moves = BlockCells::decode(cells[done]);
      Share& row = moves ? group_of(*moves)[*moves % rows_per_group] : impossible_;
      if (row.piles++ == 0) row.first = first + done;
    }
    // So many whole rounds take less than any pile still to come.
    const Pile pile = first + (done - 1);
    if (round_ > 0 && pile >= round_) release_up_to(pile / static_cast<Pile>(round_) * players_);
  }
}

void Census::add_piles(Answer moves, Count piles, Pile first) {
  assert(piles > 0);
  Share& row = moves ? group_of(*moves)[*moves % rows_per_group] : impossible_;
  row.first = row.piles == 0 ? first : std::min(row.first, first);
  row.piles += piles;
}

inline Census::Group& Census::group_of(Count moves) {
  const Count number = moves / rows_per_group;
  auto* const group = shortcuts_[number & (shortcuts_.size() - 1)];
  return group != nullptr && group->first == number ? group->second : find_group(number);
}

[[gnu::noinline]] Census::Group& Census::find_group(Count number) {
  const std::size_t size = shortcuts_.size();
  if (size < std::min(2 * groups_.size(), most_shortcuts)) shortcuts_.assign(2 * size, nullptr);
  auto* const group = &*groups_.try_emplace(groups_.end(), number);
  shortcuts_[number & (shortcuts_.size() - 1)] = group;
  return group->second;
}

void Census::release_up_to(Count moves) {
  while (!groups_.empty() && groups_.begin()->first <= moves / rows_per_group) {
    auto& [number, group] = *groups_.begin();
    for (Count at = 0; at < rows_per_group; ++at) {
      if (number * rows_per_group + at > moves) return;
      const Share row = std::exchange(group[at], {});
      if (row.piles > 0) visit_({number * rows_per_group + at, row.piles, row.first});
    }
    shortcuts_[number & (shortcuts_.size() - 1)] = nullptr;
    groups_.erase(groups_.begin());
  }
}

}  // namespace stones::detail
