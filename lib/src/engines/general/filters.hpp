#pragma once

#include <vector>

#include "engines/common/coarse_table.hpp"
#include "engines/common/part_list.hpp"
#include "engines/general/residue_floor.hpp"

namespace stones::detail {

/// About what the floor by residues costs to build.
inline constexpr Steps steps_before_residue_floor = 500'000;

/// Two lower bounds on the moves that take an amount. Both pool the takes of all players and ignore
/// supplies, so they can only err towards searching on. Each is built once the search repays it.
class Filters {
 public:
  Filters(const Game& game, CacheAllowance allowance) : coarse_(all_takes(game), 0, allowance) {}

  /// False only if `moves` moves or fewer cannot take `amount`.
  [[nodiscard]] bool may_take(Pile amount, Count moves) const {
    return residues_.may_take(amount, moves) && coarse_.may_take(amount, moves);
  }

  /// The floor by residues holds only for the parts that it was built from.
  void forget_parts() {
    residues_ = {};
    steps_with_parts_ = 0;
  }

  /// Call before each descent.
  void prepare(const PartList& list, Pile pile, Meter& meter) {
    if (steps_with_parts_ > steps_before_residue_floor && !residues_.is_built()) {
      build_residue_floor(list, meter);
    }
    coarse_.prepare(pile, meter);
  }

  /// Call after it, with what it cost.
  void earn(Steps steps, Count moves) {
    // A search for longer plays spends next to nothing on their last moves.
    constexpr Count longest_filtered_play = 100;
    steps_with_parts_ += steps;
    if (moves <= longest_filtered_play) coarse_.add_credit(steps);
  }

 private:
  static std::vector<Pile> all_takes(const Game& game) {
    // A coarse table is built for at most so many takes.
    constexpr std::size_t most_filtered_takes = 20'000;
    std::vector<Pile> all;
    for (std::size_t player = 0; player < game.players(); ++player) {
      const auto takes = list_takes(game.moves(player), most_filtered_takes);
      if (!takes) return {};
      all.insert(all.end(), takes->begin(), takes->end());
    }
    return all;
  }

  /// A floor that overlooked one take could be too high. Dense and long parts cannot be listed, so
  /// a game that has one gets no floor.
  void build_residue_floor(const PartList& list, Meter& meter) {
    std::vector<Pile> takes;
    for (const SearchPart& part : list.parts) {
      if (part.is_dense || part.high - part.low > ResidueFloor::modulus) return;
      for (Pile more = 0; more <= part.high - part.low; more += part.step) {
        takes.push_back(part.low + more);
      }
    }
    residues_ = ResidueFloor(std::move(takes), meter);
  }

  CoarseTable coarse_;
  ResidueFloor residues_;
  Steps steps_with_parts_ = 0;
};

}  // namespace stones::detail
