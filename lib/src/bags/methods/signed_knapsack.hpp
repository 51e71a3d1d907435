#pragma once

#include <array>
#include <cassert>
#include <queue>

#include "bags/methods/unbounded_knapsack.hpp"

namespace stones::detail {

/// The least weight of every total, for unlimited takes of either sign or both. It goes on from
/// where the meter last ended its work.
template <class Cell>
class SignedKnapsack {
 public:
  /// The takes must fall. `skips_beaten` is as for UnboundedKnapsack, and needs positive takes.
  SignedKnapsack(std::vector<Item> items, bool skips_beaten, MemoryBudget& budget)
      : items_(std::move(items)),
        skips_beaten_(skips_beaten),
        budget_(budget),
        near_(1, 0, &budget),
        open_(near_.get_allocator()) {
    if (items_.empty() || items_.front().take < 0 || items_.back().take > 0) return;
    zero_ = static_cast<std::size_t>(-items_.back().take);
    near_.assign(zero_ + static_cast<std::size_t>(items_.front().take) + 1, empty_cell<Cell>);
    for (const Item& item : items_) {
      assert(item.weight >= 0);  // As Dijkstra's search needs.
      edges_.emplace_back(static_cast<Cell>(item.weight), static_cast<std::size_t>(item.take));
    }
    open_.emplace(near_[zero_] = 0, zero_);
  }

  [[nodiscard]] bool reaches(Signed low, Signed high) const {
    return sides_[1] && sides_[0]->reaches(high) && sides_[1]->reaches(-low);
  }

  void grow_to(Signed low, Signed high, Meter& meter) {
    find_paths(meter);
    if (!sides_[1]) start_sides();
    sides_[0]->grow_to(high, meter);
    sides_[1]->grow_to(-low, meter);
  }

  [[nodiscard]] Signed at(Signed total) const { return sides_[side_of(total)]->at(size_of(total)); }

  void read(Signed first, std::span<Signed> weights) const {
    for (; first < 0 && !weights.empty(); weights = weights.subspan(1)) weights[0] = at(first++);
    sides_[0]->read(first, weights);
  }

 private:
  using Entry = std::pair<Cell, std::size_t>;  // A weight, and a place or a step between places.

  static std::size_t side_of(Signed number) { return number < 0 ? 1 : 0; }

  /// Dijkstra's search among the totals from the least take to the largest. No bag needs to leave
  /// them: make a positive take while the total is at most 0, and a negative one otherwise, until
  /// one kind has run out. No weight is negative, or a bag's could fall without end.
  void find_paths(Meter& meter) {
    const std::span<Cell> cells = near_;
    while (!open_.empty()) {
      const auto [weight, place] = open_.top();
      open_.pop();
      if (weight > cells[place]) continue;
      for (const auto& [more, step] : edges_) {
        const std::size_t next = place + step;  // It wraps round for a negative take.
        if (next >= cells.size() || cells[next] <= weight + more) continue;
        open_.emplace(cells[next] = weight + more, next);
      }
      // A take that others make for less is in no lightest bag.
      const auto is_beaten = [&](Entry edge) { return cells[zero_ + edge.second] < edge.first; };
      if (++settled_ % 64 == 0) std::erase_if(edges_, is_beaten);
      meter.tick(40 + edges_.size() / 4);
    }
  }

  /// A bag for a total beyond the near ones has a take of its sign, so it grows from one of them.
  void start_sides() {
    std::array<std::vector<Item>, 2> sizes;
    for (const Item& item : items_) {
      sizes[side_of(item.take)].push_back({size_of(item.take), item.weight});
    }
    sides_[0].emplace(std::move(sizes[0]), std::span(near_).subspan(zero_), skips_beaten_, budget_);
    const std::pmr::vector<Cell> below(near_.rend() - static_cast<std::ptrdiff_t>(zero_ + 1),
                                       near_.rend(), &budget_);
    sides_[1].emplace(std::move(sizes[1]), below, false, budget_);
  }

  std::vector<Item> items_;
  bool skips_beaten_;
  MemoryBudget& budget_;
  std::pmr::vector<Cell> near_;
  std::size_t zero_ = 0;  // The place of the total 0 among them.
  std::vector<Entry> edges_;
  std::priority_queue<Entry, std::pmr::vector<Entry>, std::greater<>> open_;
  std::size_t settled_ = 0;
  std::array<std::optional<UnboundedKnapsack<Cell>>, 2> sides_;  // Upwards and downwards.
};

}  // namespace stones::detail
