#pragma once

#include <array>
#include <queue>

#include "bags/methods/ray.hpp"

namespace stones::detail {

/// The least weight of every total, for unlimited takes of either sign or both.
template <class Cell>
class Closure {
 public:
  /// `skips_beaten` is as for Ray, and needs positive takes.
  Closure(std::span<const Item> items, bool skips_beaten, MemoryBudget& budget, Meter& meter) {
    std::array<std::vector<Item>, 2> sizes;
    for (const Item& item : items) {
      sizes[side_of(item.take)].push_back({size_of(item.take), item.weight});
    }
    std::pmr::vector<Cell> near(1, 0, &budget);
    std::size_t zero = 0;
    if (!sizes[0].empty() && !sizes[1].empty()) {
      zero = static_cast<std::size_t>(-items.back().take);
      near.assign(zero + static_cast<std::size_t>(items.front().take) + 1, empty_cell<Cell>);
      find_paths(items, near, zero, meter);
    }
    // A bag for a total beyond these has a take of its sign, so it grows from one of them.
    rays_[0].emplace(std::move(sizes[0]), std::span(near).subspan(zero), skips_beaten, budget);
    std::reverse(near.begin(), near.end());
    rays_[1].emplace(std::move(sizes[1]), std::span(near).last(zero + 1), false, budget);
  }

  [[nodiscard]] bool reaches(Signed low, Signed high) const {
    return rays_[0]->reaches(high) && rays_[1]->reaches(-low);
  }

  void grow_to(Signed low, Signed high, Meter& meter) {
    rays_[0]->grow_to(high, meter);
    rays_[1]->grow_to(-low, meter);
  }

  [[nodiscard]] Signed at(Signed total) const { return rays_[side_of(total)]->at(size_of(total)); }

  void read(Signed first, std::span<Signed> weights) const {
    for (; first < 0 && !weights.empty(); weights = weights.subspan(1)) weights[0] = at(first++);
    rays_[0]->read(first, weights);
  }

 private:
  static std::size_t side_of(Signed number) { return number < 0 ? 1 : 0; }

  /// Dijkstra's search among the totals from the least take to the largest. No bag needs to leave
  /// them: make a positive take while the total is at most 0, and a negative one otherwise, until
  /// one kind has run out. No weight is negative, or a bag's could fall without end.
  static void find_paths(std::span<const Item> items, std::pmr::vector<Cell>& cells,
                         std::size_t zero, Meter& meter) {
    using Entry = std::pair<Cell, std::size_t>;  // A weight, and a place or a step between places.
    std::vector<Entry> edges;
    for (const Item& item : items) {
      edges.emplace_back(static_cast<Cell>(item.weight), static_cast<std::size_t>(item.take));
    }
    std::priority_queue<Entry, std::pmr::vector<Entry>, std::greater<>> open(cells.get_allocator());
    open.emplace(cells[zero] = 0, zero);
    for (std::size_t done = 0; !open.empty();) {
      const auto [weight, place] = open.top();
      open.pop();
      if (weight > cells[place]) continue;
      for (const auto& [more, step] : edges) {
        const std::size_t next = place + step;  // It wraps round for a negative take.
        if (next >= cells.size() || cells[next] <= weight + more) continue;
        open.emplace(cells[next] = weight + more, next);
      }
      meter.tick(40 + edges.size() / 4);
      // A take that others make for less is in no lightest bag.
      if (++done % 64 != 0) continue;
      std::erase_if(edges, [&](Entry edge) { return cells[zero + edge.second] < edge.first; });
    }
  }

  std::array<std::optional<Ray<Cell>>, 2> rays_;  // Upwards and downwards.
};

}  // namespace stones::detail
