#include "engines/windows/quota_tree.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <span>

#include "arithmetic.hpp"

namespace stones::detail {

static_assert(std::endian::native == std::endian::little, "bitsets are shifted by whole bytes");

QuotaTree::QuotaTree(const PowerGame& game, const PerTeam<std::size_t>& small,
                     std::pmr::memory_resource* memory)
    : game_(game), small_(small), newest_seed_(memory), seeds_(memory), bitsets_(memory) {
  for (std::size_t team = 0; team < game.teams.size(); ++team) {
    for (std::size_t exponent = 0; exponent <= small[team]; ++exponent) {
      const Pile take = game.teams[team].powers[exponent];
      shifts_[team].add(take);
      padding_ = std::max<Pile>(padding_, (take / 8 / spread_stride + 1) * spread_stride);
    }
  }
}

Count QuotaTree::states_for(Count moves) const {
  return TurnsCode(game_.turns.quotas(moves, 0), game_.teams.size()).size;
}

void QuotaTree::reset(Count moves, std::size_t bits) {
  moves_ = moves;
  made_ = game_.turns.quotas(moves, 0);
  code_ = TurnsCode(made_, game_.teams.size());
  newest_seed_.assign(code_.size, 0);
  seeds_.clear();

  bytes_ = divide_up(bits, 8 * spread_stride) * spread_stride;
  if (!bitsets_.empty() && bitsets_[0].size() < padding_ + bytes_ + spread_stride) bitsets_.clear();
  idle_bitsets_.clear();
  for (auto& bitset : bitsets_) idle_bitsets_.push_back(start_of(bitset));
}

void QuotaTree::complete(Meter& meter, const Report& report) { gather(0, moves_, meter, report); }

std::uint8_t* QuotaTree::gather(std::size_t state, Count moves, Meter& meter,
                                const Report& report) {
  const std::size_t teams = game_.teams.size();
  Count first_unfilled = max_u64;
  for (std::size_t team = 0; team < teams; ++team) {
    first_unfilled = std::min(first_unfilled, turn_of(team, made_[team]));
  }
  // The trunk comes first, so that no bitset is held while its long recursion runs.
  const bool on_trunk = first_unfilled == moves;
  std::size_t team = 0;
  while (on_trunk && moves > 0 &&
         (made_[team] == 0 || turn_of(team, made_[team] - 1) + 1 != moves)) {
    ++team;
  }

  const std::size_t seeds_before = seeds_.size();
  std::uint8_t* totals = nullptr;
  for (std::size_t tried = 0; tried < teams; ++tried, team = (team + 1) % teams) {
    if (made_[team] == 0 || turn_of(team, made_[team] - 1) > first_unfilled) continue;
    --made_[team];
    std::uint8_t* const before = gather(state + code_.weights[team], moves - 1, meter, report);
    ++made_[team];
    if (before == nullptr) {
      inherit_seeds(state, team);
      continue;
    }
    const std::uint8_t* const base = totals;
    if (totals == nullptr) totals = borrow_bitset();
    run_widest<Spread>(totals, base, before, bytes_, shifts_[team]);
    idle_bitsets_.push_back(before);
    meter.tick(bytes_ / 16);
  }
  meter.tick(2 * teams + seeds_.size() - seeds_before);

  // Moving a few totals one by one costs less than shifting a whole bitset.
  if (totals == nullptr) {
    if (!has_more_seeds(state, on_trunk ? 0 : bytes_ / 512)) return nullptr;
    totals = borrow_bitset();
    std::memset(totals, 0, bytes_);
  }
  for (std::uint32_t seed = newest_seed_[state]; seed != 0; seed = seeds_[seed - 1].previous) {
    const std::uint32_t total = seeds_[seed - 1].total;
    totals[total / 8] |= static_cast<std::uint8_t>(1U << total % 8);
  }
  seeds_.resize(seeds_before);  // All since then were inherited by this state or those below it.
  if (on_trunk) report(moves, totals);
  return totals;
}

void QuotaTree::inherit_seeds(std::size_t state, std::size_t team) {
  const auto takes = std::span(game_.teams[team].powers).first(small_[team] + 1);
  for (std::uint32_t seed = newest_seed_[state + code_.weights[team]]; seed != 0;
       seed = seeds_[seed - 1].previous) {
    for (const Pile take : takes) {
      const std::size_t total = seeds_[seed - 1].total + take;
      if (total < 8 * bytes_) add_seed(state, total);
    }
  }
}

bool QuotaTree::has_more_seeds(std::size_t state, std::size_t limit) const {
  std::uint32_t seed = newest_seed_[state];
  for (; seed != 0 && limit > 0; --limit) seed = seeds_[seed - 1].previous;
  return seed != 0;
}

Count QuotaTree::turn_of(std::size_t team, Count move) const {
  const std::vector<std::size_t>& players = game_.teams[team].players;
  return move / players.size() * game_.turns.players + players[move % players.size()];
}

std::uint8_t* QuotaTree::borrow_bitset() {
  if (idle_bitsets_.empty()) {
    // A deeper pass needs a little more, and should not have to start with new ones.
    const std::size_t size =
        bitsets_.empty() ? padding_ + bytes_ + bytes_ / 8 + spread_stride : bitsets_[0].size();
    return start_of(bitsets_.emplace_back(size));
  }
  std::uint8_t* const bitset = idle_bitsets_.back();
  idle_bitsets_.pop_back();
  return bitset;
}

/// The first address on a cache line that has all the padding before it.
std::uint8_t* QuotaTree::start_of(std::pmr::vector<std::uint8_t>& bitset) const {
  void* start = bitset.data() + padding_;
  std::size_t room = spread_stride;
  return static_cast<std::uint8_t*>(std::align(64, 1, start, room));
}

}  // namespace stones::detail
