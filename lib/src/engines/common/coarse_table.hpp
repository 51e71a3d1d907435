#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "runtime/memory_budget.hpp"
#include "runtime/meter.hpp"

namespace stones::detail {

/// How far a coarse table's cells count.
inline constexpr std::uint8_t coarse_depth = 16;

/// The textbook table in floating point, for one player who has all the takes. A cell stands for
/// every amount with the same leading bits, and holds a count that none of them is below. Most
/// branches of a search die with a few moves left and much to take, and this ends them early.
/// It grows finer as the search pays for it. Source: pattern databases (Culberson, Schaeffer 1998).
class CoarseTable {
 public:
  /// With `slack`, it answers for any amount up to that much less. With no takes it knows nothing.
  CoarseTable(std::vector<Pile> takes, Pile slack, CacheAllowance allowance);

  void add_credit(Steps steps) { credit_ += steps; }

  /// Call before each search of a pile.
  void prepare(Pile pile, Meter& meter);

  /// Makes the table ready for `pile`, and returns search(), whose work then pays for a finer one.
  template <class Search>
  bool pay_by(Pile pile, Meter& meter, const Search& search) {
    prepare(pile, meter);
    const OnExit earn([&, before = meter.steps()] { add_credit(meter.steps() - before); });
    return search();
  }

  /// The cells as a value, which a hot loop can keep in registers.
  struct View {
    /// The first 2^(bits+1) cells are one unit wide; then each octave has 2^bits. The last is 0.
    [[nodiscard]] const std::uint8_t* cell_for(Pile amount) const {
      const Pile units = amount >> unit_bits;
      const auto octave =
          static_cast<unsigned>(63 - __builtin_clzll(units | Pile{1} << bits)) - bits;
      return cells + std::min((Pile{octave} << bits) + (units >> octave), last_cell);
    }

    /// No fewer moves take the amount.
    [[nodiscard]] Count floor_for(Pile amount) const {
      return std::min(*cell_for(amount), *cell_for(subtract_to_zero(amount, slack)));
    }

    const std::uint8_t* cells;
    Pile last_cell;
    Pile slack;
    unsigned bits;
    unsigned unit_bits;
  };

  [[nodiscard]] View view() const { return {cells_.data(), last_cell_, slack_, bits_, unit_bits_}; }

  /// False only if `moves` moves or fewer cannot take `amount`.
  [[nodiscard]] bool may_take(Pile amount, Count moves) const {
    return moves >= depth_ ||
           (slack_ == 0 ? *view().cell_for(amount) : view().floor_for(amount)) <= moves;
  }

  /// may_take() always says yes for so many moves.
  [[nodiscard]] Count depth() const { return depth_; }

 private:
  void build(unsigned bits, unsigned octaves, Meter& meter);
  void fill(std::uint8_t* row, std::size_t from, std::size_t end, unsigned cell_bits) const;

  std::vector<Pile> takes_;  // Ascending.
  // Cells hold no higher count, so only takes from that share of an amount matter to it.
  std::uint8_t deepest_ = coarse_depth;
  Pile slack_;
  unsigned unit_bits_;
  std::uint64_t max_bytes_;
  std::pmr::vector<std::uint8_t> cells_;
  Pile last_cell_ = 0;
  unsigned bits_ = 0;
  Count depth_ = 0;
  Steps credit_ = 0;
  Steps last_cost_ = 0;
};

}  // namespace stones::detail
