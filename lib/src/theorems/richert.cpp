// Say that the takes so far make a run of consecutive totals, and the next take is no longer than
// the run. Added to each of them, it carries the run on, to at least twice its own length. So once
// each take is at most twice the last, the run never ends. Source: Richert, "Über Zerlegungen in
// paarweise verschiedene Zahlen" (1949).
#include <algorithm>
#include <bit>
#include <cassert>

#include "theorems/theorems.hpp"

namespace stones::detail {
namespace {

/// Whether the takes from `take` on carry a run of that length on for ever.
bool run_never_ends(const MoveSet& set, Pile take, Wide length, Pile doubles_from, Meter& meter) {
  assert(length >= take);
  while (take <= length) {
    if (take >= doubles_from) return true;
    length += take;
    take = smallest_from(set, take + 1).value_or(max_u64);
    meter.tick(30);
  }
  return false;
}

/// The totals of some takes, below a bound.
class TotalBits {
 public:
  TotalBits(Pile bound, MemoryBudget& budget) : words_(bound / 64, &budget) { words_[0] = 1; }

  void add(Pile amount, Meter& meter) {
    const std::size_t apart = amount / 64;
    for (std::size_t at = words_.size(); at-- > apart;) {
      const std::uint64_t below =
          at > apart ? words_[at - apart - 1] >> 1 >> (63 - amount % 64) : 0;
      words_[at] |= words_[at - apart] << amount % 64 | below;
    }
    meter.tick(words_.size() / 3 + 30);
  }

  /// The largest number up to `last` that is no total, or 0.
  [[nodiscard]] Pile last_gap(Pile last) const {
    std::size_t at = last / 64;
    std::uint64_t gaps = ~words_[at] & max_u64 >> (63 - last % 64);
    while (gaps == 0 && at > 0) gaps = ~words_[--at];
    return gaps == 0 ? 0 : 64 * at + static_cast<Pile>(std::bit_width(gaps)) - 1;
  }

 private:
  std::pmr::vector<std::uint64_t> words_;
};

std::optional<LastPile> last_gap_below(Pile bound, const MoveSet& set, Pile doubles_from,
                                       MemoryBudget& budget, Meter& meter) {
  TotalBits totals(bound, budget);
  for (auto take = smallest_from(set, 1); take && *take <= bound / 2;
       take = smallest_from(set, *take + 1)) {
    // A gap below the next take stays one.
    const Pile gap = totals.last_gap(*take - 1);
    const bool has_run = gap == 0 || totals.last_gap(gap + *take) == gap;
    if (has_run && run_never_ends(set, *take, *take, doubles_from, meter)) {
      return LastPile{gap};
    }
    for_each_binary_piece(std::min(supply_of(set, *take), bound / *take),
                          [&](Count copies) { totals.add(*take * copies, meter); });
  }
  return std::nullopt;
}

}  // namespace

std::optional<LastPile> last_gap_of_stock(const MoveSet& set, MemoryBudget& budget, Meter& meter) {
  Pile doubles_from = max_u64;
  for (const SuppliedFamily& one : Terms::of(set).families) {
    doubles_from = std::min(doubles_from, one.family->at_most_doubles_from().value_or(max_u64));
  }
  if (doubles_from == max_u64 || !is_endless(set)) return std::nullopt;
  for (Pile bound = 1 << 12; bound / 2 < budget.available(); bound *= 2) {
    if (const auto gap = last_gap_below(bound, set, doubles_from, budget, meter)) return gap;
  }
  return std::nullopt;
}

}  // namespace stones::detail
