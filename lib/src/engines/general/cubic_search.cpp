// Serves one set whose dense families have degree 3, where large piles need at most five moves or
// so. It lists the takes, and tries them from the largest down. The last of two moves is looked up
// in a filter, and four moves meet in the middle. Cost, for n takes: n to rule out two moves, and
// n^2 for three or four.
// Source: the four-list method of Schroeppel and Shamir (1981), by residues. Every sum is tried.
#include <algorithm>
#include <bit>

#include "engines/common/search.hpp"
#include "engines/general/residue_floor.hpp"
#include "numbers/factors.hpp"

namespace stones::detail {
namespace {

using Takes = std::span<const Pile>;  // Ascending.

Takes up_to(Takes takes, Pile limit) {
  return {takes.begin(), std::upper_bound(takes.begin(), takes.end(), limit)};
}

/// Says of most numbers that were not added that they were not.
class BitFilter {
 public:
  explicit BitFilter(std::pmr::memory_resource* memory) : words_(memory) {}

  void reset(std::size_t numbers) {
    const auto bits = static_cast<unsigned>(std::bit_width(numbers | 1)) + 6;
    shift_ = 64 - bits;
    words_.assign(std::size_t{1} << (bits - 6), 0);
  }

  void add(Pile number) { words_[bit_of(number) / 64] |= Pile{1} << bit_of(number) % 64; }

  [[nodiscard]] bool may_hold(Pile number) const {
    return (words_[bit_of(number) / 64] >> bit_of(number) % 64 & 1) != 0;
  }

 private:
  [[nodiscard]] Pile bit_of(Pile number) const { return number * 0x9E3779B97F4A7C15 >> shift_; }

  std::pmr::vector<std::uint64_t> words_;
  unsigned shift_ = 0;
};

/// Lists the sums of two takes that have a given residue, with no pair twice.
class PairSums {
 public:
  PairSums(Takes takes, Pile modulus, std::pmr::memory_resource* memory)
      : by_residue_(modulus, memory) {
    for (const Pile take : takes) by_residue_[take % modulus].push_back(take);
  }

  /// Visits those from `low` to `high`.
  template <class Visit>
  void for_each(Pile residue, Pile low, Pile high, Meter& meter, const Visit& visit) const {
    const Pile modulus = by_residue_.size();
    for (Pile one = 0; one < modulus; ++one) {
      const Takes smaller = by_residue_[one <= residue ? residue - one : residue + modulus - one];
      for (const Pile larger : by_residue_[one]) {
        if (larger > high) break;
        for (const Pile take : smaller) {
          if (take > larger || take > high - larger) break;
          if (larger + take >= low) visit(larger + take);
        }
      }
      meter.tick(by_residue_[one].size() * smaller.size() / 2 + 1);
    }
  }

 private:
  std::pmr::vector<std::pmr::vector<Pile>> by_residue_;
};

class CubicSearch final : public Search {
 public:
  explicit CubicSearch(GameContext& context)
      : set_(context.game.moves(0)), budget_(context.budget), takes_(&budget_), filter_(&budget_) {}

  std::optional<Steps> price(const Request& request) override {
    // With fewer takes, the general search is as quick. With more, listing them takes long.
    constexpr double fewest_cubic_takes = 128;
    constexpr double most_cubic_takes = 1 << 20;
    const double takes = estimate_count(set_, request.pile);
    const bool serves =
        request.is_plain() && takes >= fewest_cubic_takes && takes <= most_cubic_takes;
    return serves ? std::optional<Steps>(0) : std::nullopt;
  }

 private:
  Answer lower_bound(const Request& request, Meter& meter) override {
    if (request.pile > listed_up_to_) list_up_to(clamp_to_u64(Wide{request.pile} * 9 / 8), meter);
    return divide_up(request.pile, up_to(takes_, request.pile).back());
  }

  void list_up_to(Pile limit, Meter& meter) {
    listed_up_to_ = 0;
    takes_.clear();
    for_each_take(set_, limit, [&](Pile take) {
      takes_.push_back(take);
      meter.tick(30);
      return true;
    });
    filter_.reset(takes_.size());
    for (const Pile take : takes_) filter_.add(take);
    residues_ = ResidueFloor({takes_.begin(), takes_.end()}, meter);
    listed_up_to_ = limit;
  }

  Probe probe(const Request& request, Count ceiling, Meter& meter) override {
    // Ruling out more moves than these needs the general search's filters.
    constexpr Count longest_cubic_play = 5;
    for (Count moves = request.min_moves; moves <= ceiling; ++moves) {
      if (moves > longest_cubic_play) return {Probe::Result::cannot_tell};
      if (is_sum(request.pile, moves, takes_, meter)) return {Probe::Result::shortest_play, moves};
    }
    return {Probe::Result::none_so_short};
  }

  /// Whether exactly `moves` of the `takes` add up to `total`.
  bool is_sum(Pile total, Count moves, Takes takes, Meter& meter) const {
    // Meeting in the middle costs about a step for so many pairs, where residues rule most out.
    constexpr Steps cubic_pairs_per_step = 32;
    meter.tick(15);
    if (!residues_.may_take(total, moves)) return false;
    takes = up_to(takes, total);
    if (moves == 1) return !takes.empty() && takes.back() == total;
    if (moves != 4) return has_largest(total, moves, takes, meter);
    // If there are plays, there are mostly many, and one turns up long before all pairs are listed.
    bool found = false;
    const Steps patience = takes.size() * takes.size() / cubic_pairs_per_step;
    return meter.within(patience, [&] { found = has_largest(total, 4, takes, meter); })
               ? found
               : meet_in_the_middle(total, takes, meter);
  }

  /// The largest take of a play is at least its average.
  bool has_largest(Pile total, Count moves, Takes takes, Meter& meter) const {
    const std::size_t first = up_to(takes, divide_up(total, moves) - 1).size();
    if (moves == 2) meter.tick((takes.size() - first) / 3);
    for (std::size_t at = takes.size(); at-- > first;) {
      const Pile rest = total - takes[at];
      if (moves == 2 && !filter_.may_hold(rest)) continue;
      if (rest > 0 && is_sum(rest, moves - 1, takes.first(at + 1), meter)) return true;
    }
    return false;
  }

  /// The two smaller of four takes add up to at most half the total, and the two larger to the
  /// rest. One residue of the smaller sum fixes that of the larger, so only so many sums are held
  /// at once.
  bool meet_in_the_middle(Pile total, Takes takes, Meter& meter) const {
    std::pmr::vector<Pile> usable(&budget_);
    std::copy_if(takes.begin(), takes.end(), std::back_inserter(usable),
                 [&](Pile take) { return residues_.may_take(total - take, 3); });
    Pile modulus = usable.size() / 16 + 2;
    while (!is_prime(modulus)) ++modulus;
    const PairSums pairs(usable, modulus, &budget_);
    std::pmr::vector<Pile> smaller(&budget_);
    std::pmr::vector<Pile> maybe(&budget_);
    BitFilter held(&budget_);
    for (Pile residue = 0; residue < modulus; ++residue) {
      smaller.clear();
      pairs.for_each(residue, 0, total / 2, meter, [&](Pile sum) { smaller.push_back(sum); });
      held.reset(smaller.size());
      for (const Pile sum : smaller) held.add(sum);
      maybe.clear();
      const Pile other = (total % modulus + modulus - residue) % modulus;
      pairs.for_each(other, total - total / 2, total, meter, [&](Pile sum) {
        if (held.may_hold(total - sum)) maybe.push_back(total - sum);
      });
      // The few that passed the filter sift the smaller sums in turn, and what is left is compared.
      held.reset(maybe.size());
      for (const Pile sum : maybe) held.add(sum);
      std::sort(maybe.begin(), maybe.end());
      const auto is_met = [&](Pile sum) {
        return held.may_hold(sum) && std::binary_search(maybe.begin(), maybe.end(), sum);
      };
      if (std::any_of(smaller.begin(), smaller.end(), is_met)) return true;
    }
    return false;
  }

  const MoveSet& set_;
  MemoryBudget& budget_;
  Pile listed_up_to_ = 0;
  std::pmr::vector<Pile> takes_;
  BitFilter filter_;
  ResidueFloor residues_;
};

}  // namespace

std::unique_ptr<Engine> make_cubic_search(GameContext& context) {
  const std::vector<SuppliedFamily>& dense = Terms::of(context.game.moves(0)).dense;
  const bool suits = context.is_one_set() && !dense.empty() &&
                     std::all_of(dense.begin(), dense.end(), [](const SuppliedFamily& one) {
                       return one.family->degree() == 3;
                     });
  return suits ? std::make_unique<CubicSearch>(context) : nullptr;
}

}  // namespace stones::detail
