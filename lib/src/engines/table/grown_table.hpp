#pragma once

#include <algorithm>

#include "engines/common/range_engine.hpp"

namespace stones::detail {

/// Each pile of an interval is looked at, so in a wider one a search is quicker.
inline constexpr Pile widest_grown_slack = 1 << 18;

/// A table for the piles from 0 that cannot be extended, and so is built anew when it must grow: as
/// far ahead as a few times the cost allows. It knows only full stocks.
class GrownTable : public TableEngine {
 public:
  [[nodiscard]] Pile reach() const final {
    const double steps = steps_in_time_limit(context_.limits);
    return last_where(0, reach_, [&](Pile pile) { return estimate_steps(pile) <= steps; });
  }

 protected:
  GrownTable(GameContext& context, Pile reach_in_memory)
      : context_(context), reach_(std::min<Pile>(reach_in_memory, Pile{1} << 31)) {}

  [[nodiscard]] virtual double estimate_steps(Pile last) const = 0;

  /// Frees what it has, and builds the table for 0..last. The memory limit may end it.
  virtual void build(Pile last, Meter& meter) = 0;
  virtual void clear() = 0;

  [[nodiscard]] GameContext& context() const { return context_; }
  [[nodiscard]] Pile size() const { return size_; }

  [[nodiscard]] std::optional<Steps> price_of_growing(Pile pile) const {
    if (pile > reach_) return std::nullopt;
    return static_cast<Steps>(std::min(estimate_steps(pile), 1e18)) + 2;
  }

  /// Builds it for `pile`, and maybe as far as `wanted`. If that does not fit, the reach shrinks.
  void rebuild(Pile pile, Pile wanted, Meter& meter) {
    const double worth = std::max(4 * estimate_steps(pile), static_cast<double>(context_.credit));
    wanted = std::clamp<Pile>(std::max(wanted, pile + pile / 2), pile, reach_);
    const Pile last =
        last_where(pile, wanted, [&](Pile end) { return estimate_steps(end) <= worth; });
    size_ = 0;
    clear();
    if (fits_in_memory([&] { build(last, meter); })) {
      size_ = last + 1;
    } else {
      clear();
      reach_ = last / 2;
    }
  }

 private:
  GameContext& context_;
  Pile reach_;
  Pile size_ = 0;
};

/// Pieces that can make each number of copies up to the supply, or up to `most`, or as many as fit
/// in `last`. Small takes come first.
inline std::pmr::vector<TakeRun> pieces_of(const MoveSet& set, Pile last, Count most,
                                           MemoryBudget& budget) {
  std::pmr::vector<TakeRun> pieces(&budget);
  const bool has_supplies = set.has_supplies();
  for (const Pile take : takes_between(set, 1, last, &budget)) {
    for_each_binary_piece(
        std::min({has_supplies ? supply_of(set, take) : unlimited, last / take, most}),
        [&](Count copies) {
          pieces.push_back({take, copies});
        });
  }
  return pieces;
}

}  // namespace stones::detail
