#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/meter.hpp"

namespace stones::detail {

/// The fewest takes that reach each residue modulo 16 * 9 * 5 * 7. Powers leave few residues there,
/// so this is what rules out 14 fourth powers for 16n + 15.
class ResidueFloor {
 public:
  static constexpr Pile modulus = 5040;

  ResidueFloor() = default;

  ResidueFloor(std::vector<Pile> takes, Meter& meter) : floors_(modulus, unreached) {
    for (Pile& take : takes) take %= modulus;
    std::sort(takes.begin(), takes.end());
    takes.erase(std::unique(takes.begin(), takes.end()), takes.end());
    std::vector<Pile> queue{0};
    floors_[0] = 0;
    for (std::size_t next = 0; next < queue.size() && queue.size() < modulus; ++next) {
      const Pile from = queue[next];
      for (const Pile take : takes) {
        const Pile to = (from + take) % modulus;
        if (floors_[to] != unreached) continue;
        floors_[to] = static_cast<std::uint16_t>(floors_[from] + 1);
        queue.push_back(to);
      }
      meter.tick(takes.size());
    }
  }

  [[nodiscard]] bool is_built() const { return !floors_.empty(); }

  /// False only if `moves` moves or fewer cannot take `amount`.
  [[nodiscard]] bool may_take(Pile amount, Count moves) const {
    return floors_.empty() || floors_[amount % modulus] <= moves;
  }

 private:
  static constexpr std::uint16_t unreached = 0xFFFF;

  std::vector<std::uint16_t> floors_;
};

}  // namespace stones::detail
