#pragma once

#include <cstdint>
#include <numeric>
#include <span>

#include "arithmetic.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// Shortest paths over the residues modulo costs.size(), where 2^64-1 marks one not reached. This
/// admits one more edge, any number of times: it adds `shift` to the residue and `cost` to the
/// path, and `lap_cost` more when it passes 0.
/// Cost: two steps a residue. Source: Böcker and Lipták, "A fast and simple algorithm for the money
/// changing problem" (2007).
inline void add_residue_edge(std::span<std::uint64_t> costs, std::size_t shift, std::uint64_t cost,
                             std::uint64_t lap_cost, Meter& meter) {
  const std::size_t size = costs.size();
  const std::size_t cycles = std::gcd(size, shift);
  for (std::size_t start = 0; shift != 0 && start < cycles; ++start) {
    std::size_t at = start;
    std::uint64_t carried = costs[at];
    // The first lap passes the cycle's best residue, and the second carries on while that helps.
    for (std::size_t done = 1, lap = size / cycles;; ++done) {
      const bool passes_zero = at >= size - shift;
      at += shift - (passes_zero ? size : 0);
      if (carried != max_u64) carried += cost + (passes_zero ? lap_cost : 0);
      if (done >= lap && carried >= costs[at]) break;
      carried = costs[at] = std::min(carried, costs[at]);
      if (done % 4096 == 0) meter.tick(4096);
    }
    meter.tick(4);
  }
}

}  // namespace stones::detail
